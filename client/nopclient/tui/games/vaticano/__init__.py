"""Vaticano's table, as the app draws it."""
