"""The network's packed arithmetic, against the plain sums that it stands for."""

import math
from random import Random

import pytest

from nopcore.arithmetic import exp
from nopcore.games.network import ONE, Network


@pytest.mark.parametrize("largest", [3, ONE, 2**31 // 255 // 41])
def test_a_score_is_exactly_the_sum_over_the_units(largest):
    rng = Random(largest)
    units = [[rng.randint(-largest, largest) for _ in range(41)] for _ in range(7)]
    units += [[largest] * 41, [-largest] * 41]
    output = [rng.randint(-ONE, ONE) for _ in units]
    network = Network(tuple(map(tuple, units)), tuple(output))
    for features in (bytes(40), b"\xff" * 40, *(rng.randbytes(40) for _ in range(20))):
        sums = [sum(w * f for w, f in zip(unit, [*features, 1], strict=True)) for unit in units]
        expected = sum(max(0, s) * w for s, w in zip(sums, output, strict=True))
        assert network.score(features) == expected / ONE**2


def test_weights_that_could_spill_into_the_next_unit_are_refused():
    with pytest.raises(ValueError, match="too large"):
        Network(((2**31 // 255, 1),), (1,))


def test_our_exp_is_close_to_the_real_one():
    for tenths in range(-200, 201):
        assert exp(tenths / 10) == pytest.approx(math.exp(tenths / 10), rel=1e-4)
