"""Vaticano in the client: its words, its table and its tutorial."""
