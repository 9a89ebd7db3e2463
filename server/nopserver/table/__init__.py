"""One table, from seating to the result. None of it knows a game by name."""
