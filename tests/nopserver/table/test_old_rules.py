"""A match that was running when the rules changed."""

from msgspec.structs import replace

from nopcore.decks.builtin import builtin_deck
from nopcore.protocol.replies import Unseated
from nopcore.protocol.requests import Rematch
from nopcore.record import verify
from tests.nopcore.second_version import second_version_registered


def test_it_ends_under_its_own_rules_and_its_rematch_uses_the_newest(world):
    anna, _ = players = world.seat("Anna", "Bo", target=9, clock=50)
    world.play(players, moves=10)
    with second_version_registered():
        world.restart()
        world.play(players)
        old = anna.finished
        assert (verify(old.record).game.version, old.doubt) == (1, None)
        assert old.record.transcript.terms.options["target"] == 9

        assert not any(window.ask(Rematch()) for window in players)
        world.play(players)
        new = anna.finished
        assert (verify(new.record).game.version, new.doubt) == (2, None)
        options = new.record.transcript.terms.options
        assert (options["target"], options["head-start"], options["clock"]) == (5, 1, 50)


def test_its_table_closes_after_the_result_if_the_newest_rules_refuse_its_deck(make_world):
    usual = builtin_deck("nop")
    big = replace(usual, name="Big", cards=(*usual.cards[:-1], usual.cards[-1] | {"points": 20}))
    world = make_world(decks=[big])
    anna, _ = players = world.seat("Anna", "Bo", deck="big", target=3)
    world.decks = []
    with second_version_registered():
        world.restart()
        while not anna.finished:
            world.play(players, moves=1)
    assert anna.finished.doubt is None
    assert anna.heard(Unseated)[-1].reason.code == "closed"


def test_it_is_set_aside_by_a_server_that_lacks_its_rules(make_world):
    with second_version_registered():
        world = make_world()
        anna, _ = world.seat("Anna", "Bo")
    world.restart()
    assert "set aside" in anna.heard(Unseated)[-1].reason.message
