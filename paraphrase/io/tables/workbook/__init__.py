"""Excel workbooks: reading a sheet, writing a new one, and editing one in the user's own file."""
