"""NOP The Card Game: film directors race to finish video Projects."""
