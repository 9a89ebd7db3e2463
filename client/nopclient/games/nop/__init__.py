"""NOP as the player sees it: its words, its table and its lesson."""
