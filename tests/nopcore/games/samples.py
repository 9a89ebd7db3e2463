"""Seeded matches of every registered game, across decks, options and numbers of seats."""

import csv
import hashlib
import io
from functools import cache
from importlib import import_module
from random import Random
from typing import Any, NamedTuple

from nopcore.decks.builtin import builtin_deck
from nopcore.decks.read import read_deck
from nopcore.games import GAMES

SMALL_DECKS = {
    "nop": [
        ["type", "name", "icons", "points", "copies"],
        ["project", "Clip", "star", 1, 3],
        ["project", "Fiasco", "problem", 2, 2],
        ["project", "Short", "object situation problem star", 3, 4],
        ["production", "Prop", "object", "", 3],
        ["production", "Fog", "object situation", "", 2],
        ["production", "Tape", "power-up object", "", 3],
        ["production", "Rain", "problem", "", 4],
    ],
    "vaticano": [
        ["type", "side", "name", "attack", "defence", "copies"],
        ["legend", "", "", "Rock", "Paper", ""],
        ["legend", "", "", "Knife", "Rock", ""],
        ["legend", "", "", "Fire", "Rock", ""],
        ["legend", "", "", "Fire", "Water", ""],
        *(
            [kind, side, name, attack, defence, copies]
            for side in ("guards", "shadows")
            for kind, name, attack, defence, copies in (
                ("character", "Ada", "Rock", "Paper", 3),
                ("character", "Bo", "Knife", "Water", 2),
                ("weapon", "", "Fire", "Rock", 4),
                ("weapon", "", "Knife", "", 3),
                ("weapon", "", "", "Water", 3),
            )
        ),
    ],
}
"""With copies, odd cards, and piles that run out."""


class PlayedMove(NamedTuple):
    """A move, and the events from the start of the match until before it."""

    before: Any
    seat: int
    move: Any
    after: Any
    events: list
    history: list


def zones(name):
    """Each game's tests have a module that knows where its cards lie, and which are hidden."""
    return import_module(f"tests.nopcore.games.{name}.zones")


def deck_of(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return read_deck(text.getvalue().encode(), "test.csv")


def any_game(kind, deck, rng):
    """With any options and number of seats that the deck allows."""
    values = {}
    for option in kind.options:
        if isinstance(option.default, bool):
            values[option.name] = rng.random() < 0.5
        elif option.choices:
            values[option.name] = rng.choice(option.choices)
        else:
            values[option.name] = rng.choice([option.default, *option.bounds])
    return kind(deck, values, rng.randint(kind.seat_range[0], kind.most_seats(deck)))


def random_steps(game, rng):
    state, history = game.start(hashlib.sha256(rng.randbytes(8)).digest())
    while seats := game.to_act(game.public(state)):
        seat = rng.choice(seats)
        move = rng.choice(game.legal(game.public(state), game.private(state, seat), seat))
        after, events = game.apply(state, seat, move)
        yield PlayedMove(state, seat, move, after, events, history)
        state, history = after, history + events
        assert len(history) < 5000, "the match does not end"


@cache
def matches(name, count=24):
    """Pairs of a game and its steps. Every third is played with the small deck."""
    rng, small = Random(name), deck_of(SMALL_DECKS[name])
    decks = [builtin_deck(name) if number % 3 else small for number in range(count)]
    games = [any_game(GAMES[name], deck, rng) for deck in decks]
    return [(game, list(random_steps(game, rng))) for game in games]
