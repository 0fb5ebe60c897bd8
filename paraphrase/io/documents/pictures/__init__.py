"""The text that pictures show."""
