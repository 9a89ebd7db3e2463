"""How many turns a Project takes, with a given hand and this deck's draws."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from nopcore.games.nop.cards import POWER_UP, PROBLEM, STAR, fill

Held = tuple[str, ...]
"""Production cards, each spelled as its icons, in sorted order."""

SCARCEST = 0.04
"""The least chance of a useful draw that is reckoned with, as a deck may have no Power Up."""


class Forecast(NamedTuple):
    """How many `turns` a Project is expected to take with a hand.

    `plays` cards in hand fit, leaving `missing` slots open and `spare` cards unused.
    """

    turns: float
    plays: int
    missing: str
    spare: Held


@lru_cache(maxsize=50_000)
def use(needs: str, icons: str) -> str:
    """The slots still open after any Production card, a Problem too."""
    return needs.replace(PROBLEM, "") if icons == PROBLEM else fill(needs, icons)


class Pace:
    """Forecasts how long Projects take with one deck's Production cards.

    The answers are kept, as rollouts ask again and again.
    """

    def __init__(self, production: tuple[str, ...]) -> None:
        self._shares = {icons: n / len(production) for icons, n in Counter(production).items()}
        self.plan = lru_cache(maxsize=50_000)(self._plan)
        self._ranks = lru_cache(maxsize=10_000)(self._rank)
        self._turns = lru_cache(maxsize=50_000)(self._expect)

    def _plan(self, needs: str, hand: Held) -> Forecast:
        """Play the card that fits best, until none fits."""
        spare = list(hand)
        while needs and spare:
            best = min(spare, key=self._ranks(needs).__getitem__)
            if (left := use(needs, best)) == needs:
                break
            needs = left
            spare.remove(best)
        plays, missing = len(hand) - len(spare), "".join(sorted(needs))
        return Forecast(self._turns(missing, plays), plays, missing, tuple(spare))

    def _rank(self, needs: str) -> dict[str, int]:
        """First what fills most, then named slots before stars, then what is least missed."""

        def cost(icons: str) -> tuple[int, int, int, bool]:
            left = use(needs, icons)
            return len(left), -left.count(STAR), len(icons), POWER_UP in icons

        return {icons: rank for rank, icons in enumerate(sorted(self._shares, key=cost))}

    def _expect(self, missing: str, plays: int) -> float:
        """The mean for a player who plays a fitting card whenever there is one, and draws."""
        if not missing:
            return plays
        kept = max(0, plays - 1)
        useful = onward = 0.0
        for icons, share in self._shares.items():
            if (left := use(missing, icons)) != missing:
                useful += share
                onward += share * self._turns(left, kept + 1)
        if plays:
            return 1 + onward + (1 - useful) * self._turns(missing, kept)
        return (1 + onward) / max(useful, SCARCEST)


@lru_cache(maxsize=4)
def pace_of(production: tuple[str, ...]) -> Pace:
    """A deck's one `Pace`. It outlives the game, of which a worker gets a new copy each move."""
    return Pace(production)
