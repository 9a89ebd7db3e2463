"""The bytes that a seat, or with None a spectator, is sent."""

from nopcore.protocol.codec import pack, pack_update, with_private
from nopcore.protocol.diff import diff
from nopcore.protocol.replies import Snapshot
from nopcore.record import Terms

TERMS = Terms(1, "table", "game", 1, "0" * 64, {}, (), "0" * 64)


def snapshot(game, state, history, seat):
    private = None if seat is None else game.private(state, seat)
    return pack(Snapshot(TERMS, seat, (), game.public(state), private, history, {}))


def update(game, before, mover, move, seat):
    after, events = game.apply(before, mover, move)
    public = pack_update(1, mover, diff(game.public(before), game.public(after)), events)
    if seat is None:
        return public
    private = diff(game.private(before, seat), game.private(after, seat))
    return with_private(public, private) if private else public
