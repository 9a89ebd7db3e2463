"""A bot that looks ahead, in any game. Run it with: python search_bot.py HOST GAME"""

import random
import sys

from nopcore.forward import Simulation

WORLDS = 4
"""How many guesses at the unseen cards each move is tried on."""
MOST_MOVES = 24
"""Vaticano can be armed in 120 ways, so only some are tried."""


def choose(turn):
    """The move that leaves the best chance to win, over several guesses."""
    seat, legal, rng = turn["seat"], turn["legal"], random.Random(turn["seq"])
    worlds = Simulation.sample(turn, WORLDS, rng)

    def worth(move):
        total = 0.0
        for world in worlds:
            trial = world.clone()
            trial.play(move, seat)
            total += trial.chances()[seat]
        return total

    return max(rng.sample(legal, min(len(legal), MOST_MOVES)), key=worth)


def on_result(result):
    print("Won" if result["seat"] in result["winners"] else "Lost", result["scores"])


if __name__ == "__main__":
    from nopclient.bot import play

    choose.on_result = on_result
    play(choose, sys.argv[1], name="Searcher", game=sys.argv[2], bots=1, options={"pace": 0})
