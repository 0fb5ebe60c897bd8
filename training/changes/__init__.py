"""The weights that judge the passages of long texts, fitted on real translations and rewrites with edits."""
