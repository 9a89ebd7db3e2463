"""Shuffle all that a seat may not see, and what it is sent stays the same, byte for byte."""

from random import Random

import pytest
from msgspec.structs import replace

from nopcore.games import GAMES
from nopcore.games.nop.game import Nop
from nopcore.games.nop.moves import ChooseProject, Started
from nopcore.games.vaticano.game import Vaticano
from nopcore.games.vaticano.moves import Exchange, RoundBegan
from tests.nopcore.games import wire
from tests.nopcore.games.samples import matches, zones


def leaks(name, kind):
    """Yields "snapshot" or "update" for each message that tells two twin states apart."""
    rng, twin = Random(2), zones(name).twin
    for honest, steps in matches(name):
        game = kind(honest.deck, honest.values, honest.seats)
        for before, mover, move, after, _, history in steps:
            seat = rng.choice([*range(game.seats), None])
            other, _ = twin(game, before, seat, rng)
            other = replace(other, seed=rng.randbytes(32))
            if wire.snapshot(game, before, history, seat) != wire.snapshot(
                game, other, history, seat
            ):
                yield "snapshot"
            other, alike = twin(game, before, seat, rng, (mover, move, after))
            # A move that draws a lot or shuffles shows something that follows from the seed.
            if after.draws == before.draws:
                other = replace(other, seed=rng.randbytes(32))
            if wire.update(game, before, mover, move, seat) != wire.update(
                game, other, mover, alike, seat
            ):
                yield "update"


@pytest.mark.parametrize("name", GAMES)
def test_nothing_hidden_from_a_seat_or_a_spectator_reaches_it(name):
    assert list(leaks(name, GAMES[name])) == []


class TopOfThePile(Nop):
    def public(self, state):
        return replace(state.board, winners=state.pile[-1:])


class NeighboursReserve(Nop):
    def privates(self, state):
        hands = state.hands
        return [replace(hand, reserve=hands[seat - 1].reserve) for seat, hand in enumerate(hands)]


class OneBitOfTheSeed(Nop):
    def public(self, state):
        return replace(state.board, again=bool(state.seed[0] & 1))


class FirstChoiceAnnounced(Nop):
    def apply(self, state, seat, move):
        after, events = super().apply(state, seat, move)
        return after, [Started(seat, move.card)] if isinstance(move, ChooseProject) else events


class OrderOfTheWeapons(Vaticano):
    def public(self, state):
        armed = [card for card in state.hands[0].armed if card is not None]
        return replace(state.board, winners=tuple(sorted(armed).index(card) for card in armed))


class LengthOfTheMessage(Vaticano):
    def public(self, state):
        return replace(state.board, winners=(0,) * state.hands[0].exchanged)


class ExchangeAnnounced(Vaticano):
    def apply(self, state, seat, move):
        after, events = super().apply(state, seat, move)
        told = isinstance(move, Exchange)
        return after, [RoundBegan(0, seat, (len(move.cards),))] if told else events


class HandleOnACopy(Vaticano):
    def __init__(self, *terms):
        super().__init__(*terms)
        self.rules.lookalike = range(len(self.faces))


@pytest.mark.parametrize(
    ("leaky", "message"),
    [
        (TopOfThePile, "snapshot"),
        (TopOfThePile, "update"),
        (NeighboursReserve, "snapshot"),
        (NeighboursReserve, "update"),
        (OneBitOfTheSeed, "snapshot"),
        (FirstChoiceAnnounced, "update"),
        (OrderOfTheWeapons, "snapshot"),
        (OrderOfTheWeapons, "update"),
        (LengthOfTheMessage, "snapshot"),
        (ExchangeAnnounced, "update"),
        (HandleOnACopy, "update"),
    ],
)
def test_a_planted_leak_is_caught(leaky, message):
    assert message in leaks(leaky.name, leaky)
