"""A class as a course system exports it: zips, receipts, and whose file is whose."""
