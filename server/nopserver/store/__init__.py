"""The data folder: the server's key, and the journal of its matches in SQLite."""
