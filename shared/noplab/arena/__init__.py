"""`noplab arena`: a round robin of bots, each of which may fail without stopping it."""
