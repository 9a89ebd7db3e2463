"""Asking a table, and answering it, for tests."""

from nopcore.protocol.requests import Join
from nopcore.protocol.table import TAKE_SEAT, AskTable, Vote


def ask(window, question, seat=None):
    return window.ask(AskTable(window.match, question, seat))


def vote(window, yes=True):
    return window.ask(Vote(window.table.poll.id, yes))


def agree(question, asker, *others, seat=None):
    assert ask(asker, question, seat) is None
    for other in others:
        assert vote(other) is None
    assert asker.table.poll is None


def spectator(world, name, table="T", code=""):
    window = world.arrive(name)
    assert window.ask(Join(table, code, watch=True)) is None
    return window


def take_over(world, name, seat, *players):
    taker = spectator(world, name, code=players[0].table.code)
    agree(TAKE_SEAT, taker, *players, seat=seat)
    assert taker.view.seat == seat
    return taker
