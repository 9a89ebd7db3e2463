"""What the screens around a match are made of: a painted sheet, a menu, a question."""
