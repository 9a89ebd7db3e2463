"""Tournaments, as a player or an organiser meets them."""
