"""Long work: queued, done in processes of its own so that it can be stopped, and kept on disk."""
