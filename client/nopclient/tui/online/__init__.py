"""A visit to a server: getting in, the lobby, a table, and its result."""
