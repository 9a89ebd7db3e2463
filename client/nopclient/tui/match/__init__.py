"""The screens that hold a game's table: what they share, a match, and the tutorial."""
