"""The figures of docs/diff.md."""
