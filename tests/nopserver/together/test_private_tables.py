"""Nothing of a private table reaches someone who was not given its code."""

from nopcore.protocol.chat import AskPeople, Invite
from nopcore.protocol.players import AskProfile, PlayerProfile
from nopcore.protocol.requests import AskHistory, AskRecord, Browse, Join, Resume, Say, Setup
from nopcore.protocol.table import ADJOURN, PLAY_ON, TAKE_SEAT, AskTable
from nopcore.protocol.tournaments import FollowTournaments
from tests.nopserver.table.polling import agree
from tests.nopserver.tournaments.evening import Evening


def test_whatever_an_outsider_asks_during_the_match_and_after_it(world):
    cup = Evening(world, ["Anna", "Bo", "Eve"], "league").start()
    anna, bo, eve = (cup[name].window for name in cup.players)
    guest = world.arrive("Guest")
    anna.ask(Join("Hideout", setup=Setup("nop", 2, 0, {"private": "on"})))
    code = anna.table.code
    bo.ask(Join("Hideout", code))
    match, secrets = anna.match, [b"Hideout", code.encode(), b"between us"]

    def pry():
        for request in (
            *(Browse(), AskPeople(), FollowTournaments("Cup"), AskProfile("nop", "Anna")),
            *(AskHistory(mine=False), AskRecord(match), AskTable(match, TAKE_SEAT, 0)),
            Resume(match, watch=True),
        ):
            eve.ask(request)
        world.wait(3)

    anna.ask(Say("between us"))
    anna.ask(Invite("Guest"))
    guest.ask(Join("", code, watch=True))
    world.play([anna, bo], 12)
    agree(ADJOURN, anna, bo)
    pry()
    world.restart()
    pry()
    agree(PLAY_ON, anna, bo)
    bo.session.resign()
    world.settle()
    pry()
    profile = eve.heard(PlayerProfile)[-1]
    assert (profile.matches, profile.latest, profile.rivals) == (1, (), ())
    for window, told in (guest, secrets), (eve, []):
        assert [secret for secret in secrets if secret in b"".join(window.received)] == told
