"""What the tables of all games share: the widget, pictures, moments and the log."""
