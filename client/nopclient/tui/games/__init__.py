"""Each game's table, as the app draws it."""
