"""NOP's table, as the app draws it."""
