"""Who may ask, how a form is received, and how errors are answered."""
