"""How bots play Vaticano: a heuristic, and the sampler, evaluation and planner of a search."""
