"""The start screen, and what it leads to without a server of someone else's."""
