"""Web pages, alone or saved in one file with their parts."""
