"""Who may ask, and how errors are answered."""
