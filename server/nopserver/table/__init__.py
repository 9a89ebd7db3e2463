"""The lobby and its tables, from seating to the result. None of it knows a game by name."""
