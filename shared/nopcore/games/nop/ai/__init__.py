"""How bots play NOP: a heuristic, and the sampler, evaluation and planner of a search."""
