"""What every screen is drawn with: a canvas, its widget, the key bar, colours and glyphs."""
