"""Tournaments: their rules, their pairing, their tables, and who is told of them."""
