"""The `noplab` command: simulate matches, check decks and verify records."""
