"""A scripted match that teaches a game."""
