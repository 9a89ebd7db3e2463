import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nopclient.connection.events import Changed
from nopcore.errors import NopError
from nopcore.games import GAMES
from nopcore.games.nop.moves import Pass
from nopcore.protocol import requests
from nopcore.protocol.codec import pack, read_reply, unpack
from nopcore.protocol.replies import Refused, Snapshot
from nopcore.protocol.requests import Play, Resync
from tests.world import World


def refusal(window, message):
    (reply,) = window.send_raw(message)
    return read_reply(reply)


def in_play(world):
    players = world.seat("Anna", "Bo")
    world.play(players, moves=2)
    return sorted(players, key=lambda window: not window.view.legal)


def test_a_move_out_of_turn_illegal_stale_or_malformed_is_refused_and_changes_nothing(world):
    mover, other = in_play(world)
    heard, match = len(other.received), mover.match
    assert refusal(mover, Play(match, 1, [1, 999, 999])).code == "illegal"
    assert refusal(mover, Play(match, 0, Pass())).code == "stale"
    assert refusal(mover, Play(match, 2, Pass())).code == "stale"
    assert refusal(mover, Play(match + 1, 1, Pass())).code == "stale"
    assert refusal(mover, Play(match, 1, "pass")).code == "malformed"
    assert refusal(mover, b"\xc1").code == "malformed"
    assert len(other.received) == heard
    assert refusal(other, Play(match, 1, Pass())).message == "It is not your turn."
    assert mover.move(Pass()) is None
    assert other.view.seq == 3


def test_a_move_sent_twice_is_made_once_even_when_the_turn_has_come_round(world):
    mover, other = in_play(world)
    mover.move(Pass())
    other.move(Pass())
    assert mover.send_raw(Play(mover.match, 1, Pass())) == []
    assert other.view.seq == 4


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("order", [1, -1])
def test_two_secret_choices_at_the_same_instant_are_both_accepted(world, game, order):
    players = world.seat("Anna", "Bo", game=game)
    for window in players:
        window.session.play(window.view.legal[0])
    for window in players[::order]:
        window.push()
    world.dispatcher.flush()
    world.settle()
    assert [(window.view.answered, window.heard(Refused)) for window in players] == [
        ((1, 1), [])
    ] * 2


@pytest.mark.parametrize("game", GAMES)
def test_a_patched_view_always_equals_a_fresh_snapshot(world, game):
    players = world.seat("Anna", "Bo", game=game)
    while not players[0].finished:
        live = world.table().live
        for window in players:
            fresh = unpack(pack(live.snapshot(window.view.seat)))
            assert unpack(pack([window.view.public, window.view.private])) == [
                fresh["public"],
                fresh["private"],
            ]
        world.play(players, moves=1)


def test_a_client_that_misses_an_update_asks_for_a_snapshot(world):
    mover, other = in_play(world)
    mover.session.play(Pass())
    mover.push()
    world.dispatcher.flush()
    mover.down.clear()
    world.settle()
    other.move(Pass())
    assert isinstance(read_reply(mover.received[-1]), Snapshot)
    assert mover.view.public == other.view.public
    assert [event for news in mover.heard(Changed) for event in news.events] == [*other.view.events]


def test_a_private_diff_goes_only_to_the_seat_whose_hand_changed(world):
    mover, other = in_play(world)
    mover.move(Pass())
    assert read_reply(mover.received[-1]).private
    assert read_reply(other.received[-1]).private is None


scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-(2**63), 2**64 - 1),
    st.integers(-2, 8),
    st.floats(),
    st.text(max_size=40),
    st.binary(max_size=8),
    st.sampled_from(
        ["T", "nop", "Bot 1", "0" * 64, msgpack.ExtType(1, b"x"), msgpack.Timestamp(0)]
    ),
)
junk = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(scalars, inner, max_size=3)
)
small = st.sampled_from([0, 1, 2, -1, 2**63, 2**64 - 1, -(2**63)])
words = (
    st.sampled_from(["", "T", "U", "nop", "vaticano", "Bot 1", "Anna", "on", "1", "inf"])
    | st.text()
)
options = st.dictionaries(st.sampled_from(["pace", "clock", "deck", "target", "private"]), words)
setups = st.fixed_dictionaries(
    {"game": words}, optional={"seats": small, "bots": small, "options": options}
)
WELL_TYPED = {
    **dict.fromkeys(["match", "version", "before"], small),
    **dict.fromkeys(["watch", "mine"], st.booleans()),
    **dict.fromkeys(["pledge", "share"], st.just("0" * 64)),
    "setup": setups,
}
commands = st.one_of(
    st.fixed_dictionaries(
        {"type": st.just(kind.__struct_config__.tag)}
        | {name: WELL_TYPED.get(name, words) | wrong for name in kind.__struct_fields__}
    )
    for kind in requests.Command.__args__
    for wrong in (st.nothing(), junk)
)
plays = st.tuples(small, small, st.lists(small | junk, max_size=4))
messages = (commands | plays | junk).map(msgpack.packb) | st.binary(max_size=64)


@settings(max_examples=200)
@given(st.sampled_from(["new", "lobby", "waiting", "playing"]), st.lists(messages, max_size=12))
def test_no_message_gets_worse_than_a_refusal_or_disturbs_another_table(
    tmp_path_factory, where, barrage
):
    world = World(tmp_path_factory.mktemp("junk"))
    honest = world.seat("Anna", "Bo", table="Honest")
    if where in ("waiting", "playing"):
        (eve,) = world.seat("Eve", bots=1, seats=2 + (where == "waiting"))
    else:
        eve = world.window("Eve").connect()
        if where == "new":
            eve.up.clear()
        world.settle()
    for data in barrage:
        world.dispatcher.receive(eve.connection, data)
        world.dispatcher.flush()
        eve.down.clear()
    world.wait(2)
    assert "bug" not in world.dispatcher.refusals
    assert (
        world.journal.db.execute("SELECT * FROM matches WHERE status = 'set-aside'").fetchall()
        == []
    )
    world.play(honest, moves=3)
    assert honest[0].view.seq == 3
    world.journal.close()


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    world = World(tmp_path_factory.mktemp("replies"))
    players = world.seat("Anna", "Bo", target=3)
    world.play(players, moves=4)
    players[0].ask(Resync())
    world.play(players)
    yield world, players[0].received
    world.journal.close()


@settings(max_examples=300)
@given(st.data())
def test_a_damaged_reply_is_at_worst_an_error_for_the_client(recorded, data):
    world, replies = recorded
    damaged = data.draw(st.integers(0, len(replies) - 1))
    reply = bytearray(replies[damaged])
    reply[data.draw(st.integers(0, len(reply) - 1))] = data.draw(st.integers(0, 255))
    try:
        session = world.window("Anna").session
        for each in (*replies[:damaged], bytes(reply), *replies[damaged + 1 :]):
            session.receive(each)
    except NopError as error:
        assert str(error).isprintable()
