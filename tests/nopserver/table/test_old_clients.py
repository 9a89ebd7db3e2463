"""What a client that names no features is told of pauses and polls."""

from msgspec.structs import replace

from nopcore.protocol.replies import Chat, Paused
from nopcore.protocol.requests import Join, Leave, Say, Setup
from nopcore.protocol.table import ADJOURN, PAUSE
from tests.nopserver.table.polling import ask


def seat_old_and_new(world):
    old, new = world.window("Old"), world.arrive("New")
    old.session._hello = replace(old.session._hello, features=())
    old.connect()
    for window in (old, new):
        window.ask(Join("T", setup=Setup("nop")))
    return old, new


def is_locked(old):
    return old.heard(Paused)[-1].reason is not None


def test_it_is_asked_in_chat_and_its_no_counts(world):
    old, new = seat_old_and_new(world)
    ask(new, ADJOURN)
    assert old.heard(Chat)[-1].text.endswith("another day. Say yes or no in the chat.")
    old.ask(Say("no way, yes?"))
    assert new.table.poll
    old.ask(Say("No!"))
    assert (new.table.poll, new.table.pause) == (None, None)


def test_it_stays_locked_through_faults_and_does_not_take_the_pause_to_the_lobby(world):
    old, new = seat_old_and_new(world)
    ask(new, PAUSE)
    old.ask(Say("yes"))
    assert is_locked(old)
    world.fill_disk()
    world.journal.write("DELETE FROM moves WHERE match < 0")
    world.wait(2)
    world.fill_disk(False)
    world.wait(2)
    assert "says play" in old.heard(Paused)[-1].reason.message
    old.ask(Leave())
    assert not is_locked(old)
    old.ask(Join("T"))
    assert is_locked(old)
    old.stalled = True
    old.ask(Say("play"))
    new.ask(Leave())
    old.stalled = False
    world.wait(2)
    assert not is_locked(old)
