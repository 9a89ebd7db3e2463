"""Links, new names and namesakes beside seats and tournaments."""

from nopcore.protocol import tournaments as asks
from nopcore.protocol.admin import Grant, RenamePlayer, RoleChanged, VoidMatch
from nopcore.protocol.chat import SayTo
from nopcore.protocol.players import Rename, Unlink
from nopcore.protocol.requests import Leave
from nopcore.protocol.table import PAUSE, PLAY_ON, TAKE_SEAT
from tests.nopserver.players.linking import code_of, link
from tests.nopserver.players.matches import beat
from tests.nopserver.table.polling import agree, ask, spectator, take_over
from tests.nopserver.tournaments.evening import Evening


def test_a_code_from_before_a_merge_does_not_outlast_it(world):
    anna, bo = world.arrive("Anna"), world.arrive("Bo")
    beat(anna, bo)
    kept_back = code_of(bo)
    assert link(bo, code_of(anna), merge=True) is None
    assert anna.ask(Unlink(bo.key)) is None
    assert "wrong, used or too old" in link(world.arrive("Cy"), kept_back).message


def test_an_admins_role_reaches_the_windows_of_the_player_they_join(world):
    anna, bo = world.arrive("Anna"), world.arrive("Bo")
    world.nopadmin(Grant("Bo"))
    assert link(bo, code_of(anna), merge=True) is None
    assert anna.heard(RoleChanged) == [RoleChanged(True)]


def test_one_who_has_had_a_seat_gets_no_other_by_linking_or_by_a_new_name(world):
    anna, bo = world.seat("Anna", "Bo", bots=1)
    seat, bots_seat = bo.view.seat, [s.bot for s in anna.table.seats].index(True)
    bo.ask(Leave())
    world.wait(61)
    take_over(world, "Cy", seat, anna)
    world.restart()
    di = spectator(world, "Di")
    assert "match to finish" in link(bo, code_of(di), merge=True).message
    assert bo.ask(Rename("Bob")) is None
    assert link(di, code_of(bo)) is None
    assert "another seat's cards" in ask(di, TAKE_SEAT, bots_seat).message


def test_a_new_name_given_in_a_pause_waits_for_the_end_of_the_match(world):
    anna, bo = world.seat("Anna", "Bo")
    agree(PAUSE, anna, bo)
    world.nopadmin(RenamePlayer("Bo", "Bob"))
    world.restart()
    agree(PLAY_ON, bo, anna)
    world.play([anna, bo])
    world.wait(1)
    assert bo.finished.doubt is None
    assert [seat.name for seat in anna.table.seats] == ["Anna", "Bob"]


def test_namesakes_who_are_away_when_called_get_seats_that_differ(world):
    cup, annas = Evening(world, [], "knockout"), []
    for key in "first", "second":
        annas.append(world.arrive("Anna", key=key))
        annas[-1].ask(asks.EnterTournament("Cup"))
        annas[-1].drop()
    cup.start()
    assert [seat.name for seat in world.table("Cup 1.1").seating.seats] == ["Anna", "Anna (2)"]


def test_nobody_keeps_a_names_owner_out_by_taking_it_with_their_number_too(world):
    anna = world.arrive("Anna")
    beat(anna, world.arrive("Bo"))
    anna.drop()
    for name in "Anna", "Anna (1)":
        assert world.arrive(name, key=f"false {name}").session.online
    anna.connect()
    world.settle()
    assert anna.session.online


def test_two_entrants_who_have_become_one_player_are_not_called_to_play_again(world):
    cup = Evening(world, ["Anna", "Bo", "Cy"], "round-robin", "nop").start()
    cup.lose("Cy", "Bo")
    assert link(cup["Bo"].window, code_of(cup["Anna"].window), merge=True) is None
    cup["Bo"].comes = False
    cup.do(asks.ReplayFixture("Cup", 1, "Cy"))
    assert [seat.name for seat in world.table("Cup 1.1").seating.seats] == ["Anna", "Cy"]
    assert cup["Cy"].window.ask(SayTo("Anna", "again")) is None


def test_voiding_a_tournaments_match_tells_how_to_correct_its_result(world):
    cup = Evening(world, ["Anna", "Bo"]).start()
    cup.lose("Bo")
    told = cup.do(VoidMatch(cup.report.rounds[0][0].match))
    assert "round 1 of Cup" in told and "nopadmin tournament result" in told
    friendly = beat(world.arrive("Cy"), world.arrive("Di"))
    assert "tournament" not in cup.do(VoidMatch(friendly))


def test_entering_and_withdrawing_have_an_allowance(world):
    """Each entry stores its player for good, and has a league paired again."""

    def enters(window):
        refusal = window.ask(asks.EnterTournament("Cup"))
        window.ask(asks.LeaveTournament("Cup"))
        return refusal is None

    anna = Evening(world, []).world.arrive("Anna", address="10.0.0.2")
    tries = [(enters(anna), world.wait(0.5))[0] for _ in range(30)]
    assert tries[0] and not tries[-1]
    for number in range(300):
        stranger = world.arrive(f"P{number}")
        entered = enters(stranger)
        stranger.drop()
        world.windows.remove(stranger)
    assert not entered
