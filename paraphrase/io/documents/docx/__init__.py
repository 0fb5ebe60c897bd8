"""Word documents: Office Open XML, Transitional and Strict."""
