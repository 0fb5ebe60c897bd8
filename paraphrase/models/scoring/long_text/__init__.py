"""Long texts: their sentences are aligned by meaning, and each aligned group is judged."""
