"""Who the players are: their names, their devices, their ratings and their profiles."""
