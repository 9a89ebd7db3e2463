"""A stay on a server: getting in, the lobby, a table, and its result."""
