"""What a player sees during a match of any game. It is drawn from a `MatchView` alone."""
