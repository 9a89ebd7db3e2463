"""A game's table as one person has it, and the matches that need no server."""
