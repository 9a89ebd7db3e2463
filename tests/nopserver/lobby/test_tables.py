import logging
from unittest.mock import ANY

import pytest

from nopcore.protocol.replies import Chat, LobbyInfo, Unseated
from nopcore.protocol.requests import (
    AddBot,
    Browse,
    Create,
    Join,
    Leave,
    QuickPlay,
    Rematch,
    Remove,
    Say,
    Setup,
    Start,
)


def names(window):
    return [seat.name for seat in window.table.seats]


def test_a_table_starts_when_its_seats_are_full(world):
    anna, bo = world.seat("Anna", "Bo", seats=3)
    assert anna.view is None
    world.arrive("Cy").ask(Join("t"))
    assert (anna.view.seat, bo.view.seat, anna.table.phase) == (0, 1, "playing")


def test_the_host_adds_bots_and_starts_with_whoever_is_seated(world):
    anna, bo = world.seat("Anna", "Bo", seats=6, auto=False)
    assert bo.ask(AddBot()).code == bo.ask(Start()).code == "host"
    anna.ask(AddBot())
    anna.ask(Start())
    assert [seat.name for seat in bo.view.seats] == ["Anna", "Bo", "Bot 1"]
    assert anna.ask(AddBot()).code == "begun"


def test_one_player_cannot_start_alone(world):
    (anna,) = world.seat("Anna", seats=2, auto=False)
    assert anna.ask(Start()).code == "seats"


def test_the_host_removes_a_bot_or_a_person_who_cannot_come_back(world):
    anna, bo = world.seat("Anna", "Bo", bots=1, seats=4, auto=False)
    anna.ask(Remove("Bot 1"))
    anna.ask(Remove("bo"))
    assert names(anna) == ["Anna"]
    assert bo.heard(Unseated)[-1].reason.code == bo.ask(Join("T")).code == "removed"


def test_when_the_host_leaves_the_next_person_is_host_and_an_empty_table_closes(world):
    anna, bo = world.seat("Anna", "Bo", bots=1, seats=4, auto=False)
    anna.ask(Leave())
    assert bo.table.seats[bo.table.host].name == "Bo"
    bo.ask(Leave())
    assert not world.server.tables.by_name


def test_a_full_table_says_so(world):
    world.seat("Anna", "Bo")
    assert "full" in world.arrive("Cy").ask(Join("T")).message


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        (Setup("poker"), "no game 'poker'"),
        (Setup("nop", 7), "2 to 6"),
        (Setup("vaticano", 3), "exactly 2"),
        (Setup("nop", 2, 2), "0 to 1 bots"),
        (Setup("nop", options={"targt": "5"}), "Did you mean target?"),
        (Setup("nop", options={"pace": "nan"}), "from 0 to 30"),
        (Setup("nop", options={"deck": "mine"}), "no deck 'mine'"),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(world, setup, words):
    assert words in world.arrive("Anna").ask(Create("T", setup)).message
    assert not world.server.tables.by_name


def test_a_rematch_starts_afresh_once_everyone_wants_it(world):
    anna, bo = players = world.seat("Anna", "Bo", bots=1, target=3)
    world.play(players)
    first = anna.finished.record.transcript
    anna.ask(Rematch())
    assert bo.table.phase == "waiting"
    assert [seat.ready for seat in bo.table.seats] == [True, True, False]
    bo.ask(Rematch())
    world.play(players)
    second = anna.finished.record.transcript
    assert anna.finished.doubt is None
    assert second.terms.match != first.terms.match
    assert not {first.secret, *first.shares} & {second.secret, *second.shares} - {None}


def test_quick_play_finds_a_table_of_that_game_or_makes_one(world):
    anna, bo, cy = (world.arrive(name) for name in ("Anna", "Bo", "Cy"))
    anna.ask(QuickPlay("nop"))
    bo.ask(QuickPlay("vaticano"))
    cy.ask(QuickPlay("nop"))
    assert (names(cy), cy.table.phase, names(bo)) == (["Anna", "Cy"], "playing", ["Bo"])


def test_the_lobby_is_live_and_gathers_its_changes(world):
    reader = world.arrive("Reader")
    reader.ask(Browse())
    for number in range(60):
        world.seat(f"P{number}", table=f"T{number}", seats=2)
    world.wait(1)
    first, latest = reader.heard(LobbyInfo)
    assert (first.table_count, latest.table_count, latest.player_count) == (0, 60, 61)
    assert (len(latest.tables), latest.tables[0].name) == (50, "T59")


def test_a_private_table_is_unlisted_and_needs_its_code(world):
    (anna,) = world.seat("Anna", seats=2, private="on")
    bo = world.arrive("Bo")
    bo.ask(Browse())
    assert bo.heard(LobbyInfo)[-1].tables == ()
    assert bo.ask(Join("T")).code == bo.ask(Join("T", "AAAAAA", watch=True)).code == "private"
    assert bo.ask(Join(code=f" {anna.table.code.lower()} ")) is None
    assert bo.view.seat == 1


def test_a_spectator_joins_in_mid_match_and_sees_only_what_is_public(world):
    players = world.seat("Anna", "Bo", target=3)
    world.play(players, moves=5)
    fan = world.arrive("Fan")
    fan.ask(Join("T", watch=True))
    world.play(players, moves=3)
    assert (fan.view.seat, fan.view.private) == (None, None)
    assert fan.view.public == players[0].view.public
    assert not any(data.startswith(b"\x95") for data in fan.received)
    world.play(players)
    assert fan.finished.doubt is None


def test_chat_reaches_its_table_or_the_lobby_and_is_cleaned(world):
    anna, bo = world.seat("Anna", "Bo")
    cy = world.arrive("Cy")
    cy.ask(Browse())
    anna.ask(Say("\x1b[2Jciao\u202e [/"))
    cy.ask(Say("anyone?"))
    assert bo.heard(Chat) == [Chat("Anna", "[2Jciao [/", at_table=True, number=ANY)]
    assert cy.heard(Chat) == [Chat("Cy", "anyone?", at_table=False, number=ANY)]
    assert not any(b"\x1b[2J" in data for data in bo.received)


def test_the_log_has_a_line_for_each_join_start_result_and_refusal_and_no_secret(
    make_world, caplog
):
    caplog.set_level(logging.INFO, "nopserver")
    world = make_world(password="open sesame")
    players = [world.arrive(name, password="open sesame") for name in ("Anna", "Bo")]
    players[0].ask(Create("T", Setup("nop", options={"target": "3", "private": "on"})))
    players[1].ask(Join(code=players[0].table.code))
    world.arrive("Eve", password="open says me")
    world.play(players)
    for line in ("Bo joined 'T'", "'T' started NOP: Anna, Bo", "'T' ended: won by", "Refused"):
        assert line in caplog.text
    transcript = players[0].finished.record.transcript
    for secret in (
        "open s",
        "key of",
        players[0].table.code,
        transcript.secret,
        *transcript.shares,
    ):
        assert secret not in caplog.text
