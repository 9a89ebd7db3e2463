"""Decks: what one is, and how it is read from and written to a table."""
