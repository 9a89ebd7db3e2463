"""Elo ratings from a round robin, by the Bradley-Terry model, with intervals by the bootstrap."""

from collections.abc import Mapping, Sequence
from math import log10, prod
from random import Random
from statistics import quantiles

from noplab.arena.round_robin import Pair

MEAN = 1500
RESAMPLES = 200
_MOST_STEPS = 2000


def elo(wins: Mapping[Pair, float], matches: int) -> dict[str, float]:
    """Each bot's rating. `wins` has what the first of each pair won of their `matches`.

    Each pair is given one more match, a tie, so that a clean sweep has a finite rating.

    >>> {name: round(rating) for name, rating in elo({("a", "b"): 74.5}, 99).items()}
    {'a': 1595, 'b': 1405}
    """
    won: dict[str, dict[str, float]] = {}
    for (one, other), points in wins.items():
        won.setdefault(one, {})[other] = points + 0.5
        won.setdefault(other, {})[one] = matches - points + 0.5
    strength = dict.fromkeys(won, 1.0)
    for _ in range(_MOST_STEPS):
        before = dict(strength)
        # Newman's iteration (2023), which needs far fewer steps than Zermelo's.
        for bot, rivals in won.items():
            sums = {rival: strength[bot] + strength[rival] for rival in rivals}
            gained = sum(rivals[rival] * strength[rival] / sums[rival] for rival in rivals)
            strength[bot] = gained / sum(won[rival][bot] / sums[rival] for rival in rivals)
        middle = prod(value ** (1 / len(won)) for value in strength.values())
        strength = {bot: value / middle for bot, value in strength.items()}
        if all(abs(strength[bot] / before[bot] - 1) < 1e-5 for bot in won):
            break
    return {bot: MEAN + 400 * log10(value) for bot, value in strength.items()}


def intervals(points: Mapping[Pair, Sequence[float]], rng: Random) -> dict[str, list[float]]:
    """Each rating's 95% interval. Whole deals are resampled, as their matches share their luck."""
    deals = range(len(next(iter(points.values()))))
    samples = []
    for _ in range(RESAMPLES):
        drawn = rng.choices(deals, k=len(deals))
        wins = {pair: sum(map(each.__getitem__, drawn)) for pair, each in points.items()}
        samples.append(elo(wins, 2 * len(deals)))
    cuts = {bot: quantiles([sample[bot] for sample in samples], n=40) for bot in samples[0]}
    return {bot: [at[0], at[-1]] for bot, at in cuts.items()}
