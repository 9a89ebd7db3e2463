"""Each seat's chance to win."""

import pytest

from nopcore.match import Match
from tests.nopcore.bots.play import play_out, usual

TABLES = [("nop", 2), ("nop", 4), ("nop", 6), ("vaticano", 2)]


@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_chances_sum_to_one_throughout_and_are_exact_at_the_end(name, seats):
    game = usual(name, seats)
    played = play_out(game, ["normal"] * seats, 0)
    match = Match(game, played.state.seed)
    for seat, move in played.moves:
        chances = game.chances(match.state)
        assert sum(chances) == pytest.approx(1)
        assert all(0 <= chance <= 1 for chance in chances)
        match.play(seat, move)
    (winner,) = game.winners(match.public)
    assert game.chances(match.state) == tuple(seat == winner for seat in range(seats))
