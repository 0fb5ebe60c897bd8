"""OpenDocument text, as LibreOffice saves it."""
