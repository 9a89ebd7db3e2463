"""How true a game's chances are: in each tenth of the predicted chance, who really won."""

import sys
from collections import defaultdict
from collections.abc import Iterable
from contextlib import redirect_stdout
from math import fsum
from typing import NamedTuple

from nopcore.describe import Json
from nopcore.match import Match
from noplab.experiment import Experiment
from noplab.intervals import clustered

TENTHS = 10


class TenthCount(NamedTuple):
    """One match's chances that fell in one tenth: how many, their sum, and how many came true."""

    tenth: int
    size: int
    predicted: float
    won: float


class Calibration:
    """Plays an experiment's matches, and counts every seat's chance before every move."""

    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment

    def run(self, numbers: range) -> list[TenthCount]:
        with redirect_stdout(sys.stderr):
            return [found for number in numbers for found in self._forecasts(number)]

    def _forecasts(self, number: int) -> list[TenthCount]:
        game, played = self._experiment.game, self._experiment.play(number)
        match, result = Match(game, played.state.seed), game.chances(played.state)
        tenths = defaultdict[int, list[tuple[float, float]]](list)
        for seat, move in played.moves:
            for chance, won in zip(game.chances(match.state), result, strict=True):
                tenths[min(TENTHS - 1, int(TENTHS * chance))].append((chance, won))
            match.play(seat, move)
        return [
            TenthCount(tenth, len(pairs), *map(fsum, zip(*pairs, strict=True)))
            for tenth, pairs in tenths.items()
        ]


def summarise_tenths(forecasts: Iterable[TenthCount]) -> list[Json]:
    """The figures of each tenth that has any forecast, from the lowest."""
    tenths = defaultdict[int, list[TenthCount]](list)
    for found in forecasts:
        tenths[found.tenth].append(found)
    return [_summarise(tenth, tenths[tenth]) for tenth in sorted(tenths)]


def _summarise(tenth: int, matches: list[TenthCount]) -> Json:
    """The positions of a match share one result, so the interval counts matches as the trials."""
    size = sum(match.size for match in matches)
    return {
        "from": tenth / TENTHS,
        "to": (tenth + 1) / TENTHS,
        "matches": len(matches),
        "forecasts": size,
        "predicted": fsum(match.predicted for match in matches) / size,
        "real": fsum(match.won for match in matches) / size,
        "interval": clustered([(match.won, match.size) for match in matches]),
    }
