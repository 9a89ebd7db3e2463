"""Vaticano as the player sees it: its text, selection, previews and lesson."""
