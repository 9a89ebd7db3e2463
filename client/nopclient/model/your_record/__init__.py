"""A player's own results, and the puzzles made of their mistakes."""
