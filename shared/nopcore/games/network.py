"""A small neural network that scores a position, in whole numbers and plain Python."""

from collections.abc import Callable, Sequence
from functools import cached_property
from operator import mul
from struct import Struct

import msgspec

from nopcore.arithmetic import exp, total

Features = bytes
"""A position as a network reads it: a fixed number of measures, each from 0 to 255."""
Outlook = Features | float
"""The position that a move leaves; or, if it ends the match, the mover's share of the win."""

ONE = 1 << 14
"""A weight of 1."""
_LANE = 32
_MIDDLE = 1 << _LANE - 1


class Network(msgspec.Struct, frozen=True, dict=True, eq=False):
    """One layer of rectified units. A position's score is their weighted sum, in log odds.

    Each of `units` has a weight for each feature, and then its bias.

    >>> network = Network(units=((ONE, -ONE, 0), (-ONE, 0, ONE)), output=(2 * ONE, ONE))
    >>> network.score(bytes([3, 1])), network.score(bytes([0, 1]))
    (4.0, 1.0)
    """

    units: tuple[tuple[int, ...], ...]
    output: tuple[int, ...]

    def __post_init__(self) -> None:
        if len({len(unit) for unit in self.units}) != 1 or len(self.units) != len(self.output):
            raise ValueError("The network's parts differ in size")
        if any(255 * sum(map(abs, unit)) >= _MIDDLE for unit in (*self.units, self.output)):
            raise ValueError("A weight is too large")

    @property
    def inputs(self) -> int:
        return len(self.units[0]) - 1

    @cached_property
    def score(self) -> Callable[[Features], float]:
        """Each unit has 32 bits of one long integer, so one multiplication serves them all."""
        *columns, biases = (
            sum(weight << _LANE * place for place, weight in enumerate(column))
            for column in zip(*self.units, strict=True)
        )
        # Each lane is raised by half its range, so that a negative sum borrows from no other.
        middles = sum(_MIDDLE << _LANE * place for place in range(len(self.units)))
        start, output, lanes = biases + middles, self.output, Struct(f"<{len(self.units)}i")

        def score(features: Features) -> float:
            packed = sum(filter(None, map(mul, features, columns)), start) ^ middles
            sums = lanes.unpack(packed.to_bytes(lanes.size, "little"))
            return sum([s * w for s, w in zip(sums, output, strict=False) if s > 0]) / (ONE * ONE)

        return score

    def chance(self, outlook: Outlook) -> float:
        """The mover's chance to win."""
        return 1 / (1 + exp(-self.score(outlook))) if isinstance(outlook, bytes) else outlook

    def chances(self, by_seat: Sequence[Features]) -> tuple[float, ...]:
        """Every seat's chance to win, from the position as it stands for each."""
        scores = [self.score(features) for features in by_seat]
        best = max(scores)
        odds = [exp(score - best) for score in scores]
        whole = total(odds)
        return tuple([share / whole for share in odds])
