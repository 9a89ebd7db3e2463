import hashlib
from collections import Counter

import pytest

from nopcore.chance import lot, shuffled

SEED = bytes(range(32))


def words(draw):
    stream = hashlib.shake_256(SEED + bytes([0, 0, 0, draw])).digest(400)
    return (int.from_bytes(stream[at : at + 8], "big") for at in range(0, 400, 8))


def test_a_lot_and_a_shuffle_are_as_the_documentation_says():
    assert lot(SEED, 3, 1000) == next(words(3)) % 1000
    pile, stream = list(range(40)), words(7)
    for place in reversed(range(1, 40)):
        other = next(stream) % (place + 1)
        pile[place], pile[other] = pile[other], pile[place]
    assert shuffled(SEED, 7, range(40)) == tuple(pile)


def test_every_order_is_about_as_likely():
    orders = Counter(shuffled(SEED, draw, "abcd") for draw in range(12_000))
    chi_squared = sum((count - 500) ** 2 / 500 for count in orders.values())
    assert len(orders) == 24
    assert chi_squared < 49.7, "the 99.9th percentile for 23 degrees of freedom"


@pytest.mark.parametrize("pile", [(), (7,)])
def test_a_pile_too_small_to_shuffle_stays(pile):
    assert shuffled(SEED, 0, pile) == pile
