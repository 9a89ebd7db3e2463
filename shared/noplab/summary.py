"""An experiment's totals as means and shares, with 95% intervals: the object of `--json`."""

from collections import Counter
from math import sqrt

from nopcore.describe import Json
from nopcore.games.interface import AnyGame
from noplab.experiment import WIN, Experiment, Totals
from noplab.intervals import mean_interval, wilson


def mean_and_sd(values: Counter[int]) -> tuple[float, float]:
    """The mean and the standard deviation of a sample, given how often each value came.

    >>> mean_and_sd(Counter([1, 3, 5]))
    (3.0, 2.0)
    """
    size = values.total()
    total = sum(value * times for value, times in values.items())
    squares = sum(value * value * times for value, times in values.items())
    return total / size, sqrt((size * squares - total**2) / (size * max(1, size - 1)))


def what_was_played(game: AnyGame, seed: int) -> Json:
    """The keys with which the JSON of `simulate`, `arena` and `calibrate` begins."""
    return {
        "game": game.name,
        "deck": game.deck.name,
        "options": game.values,
        "players": game.seats,
        "seed": seed,
    }


def summarise(experiment: Experiment, totals: Totals) -> Json:
    game, matches = experiment.game, totals.matches
    bots = {bot: totals.bot_wins[bot] / WIN for bot in experiment.bots}
    seats = [totals.seat_wins[place] / WIN for place in range(game.seats)]
    measures = {name: mean_and_sd(values) for name, values in totals.counts.items()}
    means = {f"mean_{name}": mean_interval(*measure, matches) for name, measure in measures.items()}
    return {
        **what_was_played(game, experiment.seed),
        "matches": matches,
        **{f"mean_{name}": mean for name, (mean, _) in measures.items()},
        **{f"sd_{name}": sd for name, (_, sd) in measures.items()},
        "wins_by_bot": {bot: wins / matches for bot, wins in bots.items()},
        "wins_by_seat": [wins / matches for wins in seats],
        "intervals": {
            **means,
            "wins_by_bot": {bot: wilson(wins, matches) for bot, wins in bots.items()},
            "wins_by_seat": [wilson(wins, matches) for wins in seats],
        },
        "cards": [
            _card(experiment, totals, card, copies)
            for card, copies in Counter(experiment.first_copy).items()
        ],
    }


def _card(experiment: Experiment, totals: Totals, card: int, copies: int) -> Json:
    """`wins` is the share of the players who chose this card in a match that went on to win it."""
    face = experiment.game.faces[card]
    wins, choosers = totals.chooser_wins[card] / WIN, totals.choosers[card]
    return {
        "type": face.type,
        "name": face.name,
        "copies": copies,
        "chosen": totals.chosen[card] / totals.matches,
        "wins": wins / choosers if choosers else None,
        "interval": wilson(wins, choosers) if choosers else None,
    }
