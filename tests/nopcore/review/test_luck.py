"""Luck is an outcome less the mean of all that could have come."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from nopcore.games import GAMES
from nopcore.games.nop.moves import Pass
from nopcore.games.vaticano.moves import Exchange
from nopcore.match import Match
from nopcore.record import replay
from nopcore.review.luck import luck_by_seat
from tests.nopcore.bots.play import usual
from tests.nopcore.review.matches import recorded


def history(record):
    *_, match = matches = [(m.state, m) for m in replay(record)]
    return [state for state, _ in matches], match[1].moves


@pytest.mark.parametrize("name", GAMES)
def test_every_move_that_chance_has_a_part_in_has_outcomes_that_sum_to_one(name):
    game, rng = usual(name), Random(0)
    states, moves = history(recorded(game, ["random", "random"], 0))
    chancy = 0
    for seq, (seat, move) in enumerate(moves):
        outcomes = game.outcomes(states[: seq + 1], seat, move, rng)
        chancy += bool(outcomes)
        assert sum(weight for weight, _ in outcomes) == pytest.approx(1 if outcomes else 0)
        if not outcomes:
            other = game.apply(_reversed(states[seq]), seat, move)[0]
            assert (other.board, other.hands) == (states[seq + 1].board, states[seq + 1].hands)
    assert chancy > 5


def _reversed(state):
    if hasattr(state, "piles"):
        return replace(state, piles=tuple(pile[::-1] for pile in state.piles), seed=b"other")
    return replace(state, pile=state.pile[::-1], project_pile=state.project_pile[::-1], seed=b"")


def test_the_luck_of_a_draw_is_zero_over_every_card_that_could_be_on_top():
    game = usual("nop")
    match = Match(game, bytes(32))
    for seat in (0, 1):
        match.play(seat, match.legal(seat)[0])
    state, (seat,) = match.state, match.to_act
    lucks = []
    for cut in range(len(state.pile)):
        before = replace(state, pile=state.pile[cut:] + state.pile[:cut])
        states = [before, game.apply(before, seat, Pass())[0]]
        dealt = luck_by_seat(game, states[:1], [])
        lucks.append(luck_by_seat(game, states, [(seat, Pass())])[seat] - dealt[seat])
    assert max(lucks) > 0.005 and min(lucks) < -0.005
    assert sum(lucks) == pytest.approx(0, abs=1e-9)


def test_an_exchange_could_have_drawn_any_card_but_those_that_went_under_the_pile():
    game = usual("vaticano")
    states, moves = history(recorded(game, ["random", "random"], 0))
    seq, seat, move = next(
        (seq, seat, move)
        for seq, (seat, move) in enumerate(moves)
        if isinstance(move, Exchange) and move.cards and len(states[seq].piles[seat]) > 11
    )
    outcomes = game.outcomes(states[: seq + 1], seat, move, Random(0))
    drawn = Counter(card for _, state in outcomes for card in state.hands[seat].cards)
    pile = states[seq].piles[seat]
    assert pile[-1] not in drawn
    assert len(drawn.keys() & set(pile)) >= 6
