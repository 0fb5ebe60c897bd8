"""What a kept collection has on disk: an SQLite database, and a faiss index for each encoder."""
