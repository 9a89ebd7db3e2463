"""Vaticano: the Guards and the Shadows duel with hidden weapons."""
