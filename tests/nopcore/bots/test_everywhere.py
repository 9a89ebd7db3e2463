"""Bots make the same moves on every version of Python and every platform."""

import builtins
import hashlib

import msgspec
import pytest

from tests.nopcore.bots.play import play_out, usual

PLAYED = {
    ("nop", "easy normal skilled"): "9e4220bb8cd6",
    ("nop", "hard normal"): "bfa2d05ffbec",
    ("vaticano", "normal skilled"): "cb2bd6257aac",
    ("vaticano", "hard easy"): "eb0a607a7c6a",
}
"""New weights or a changed bot change these, and with them every daily deal."""


@pytest.mark.parametrize(("name", "levels"), PLAYED)
def test_a_seed_gives_the_same_moves_and_no_float_meets_sum(
    name, levels, short_search, monkeypatch
):
    plain_sum = sum

    def sum_of_no_floats(numbers, start=0):
        result = plain_sum(numbers, start)
        assert not isinstance(result, float), "add floats with nopcore.arithmetic.total"
        return result

    game = usual(name, len(levels.split()))
    with monkeypatch.context() as patch:
        patch.setattr(builtins, "sum", sum_of_no_floats)
        moves = play_out(game, levels.split(), 0).moves
    assert hashlib.sha256(msgspec.json.encode(moves)).hexdigest()[:12] == PLAYED[name, levels]
