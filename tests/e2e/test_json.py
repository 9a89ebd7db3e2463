import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from nopclient.bot import NopError, play
from nopcore.games import GAMES
from tests.processes import PATIENCE, run, wait_for

FAST = ("--option", "pace=0")
EXAMPLE = Path(__file__).parents[2] / "docs" / "example_bot.py"


def test_two_programs_and_a_bot_play_nop_to_a_winner_that_can_be_verified(server, program, home):
    table = ("connect", server.host, "--table", "Friday", "--seats", 3, "--bots", 1, *FAST)
    anna, bo = program(*table, "--name", "Anna"), program(*table, "--name", "Zoë 李")
    result = anna.finish()
    assert result == bo.finish() and result["winners"]
    for player in (anna, bo):
        assert sorted({line["seq"] for line in player.views}) == list(range(player.seq + 1))
        decisions = [line["legal"][0]["decision"] for line in player.views if line["legal"]]
        assert decisions == list(range(len(decisions)))
    assert anna.views[-1]["view"]["table"] == bo.views[-1]["view"]["table"]
    hands = [{card["id"] for card in p.views[0]["view"]["hand"]["cards"]} for p in (anna, bo)]
    assert len(hands[0] | hands[1]) == 6
    (record,) = home.path.glob("records/*.json")
    assert run("noplab", "verify", record).returncode == 0


def test_two_programs_with_no_name_are_two_players_and_a_third_watches(server, program):
    table = ("connect", server.invite, "--table", "T", "--game", "vaticano")
    players = [program(*table, answering=False) for _ in range(2)]
    players[0].next("legal")
    fan = program(*table, "--watch")
    assert fan.next("view")["view"]["hand"] is None
    for player in players:
        player.play_on()
    assert players[0].finish() == players[1].finish() == fan.finish()


def test_a_wrong_or_late_answer_is_refused_and_the_decision_offered_again(server, program):
    anna = program("connect", server.host, "--bots", 1, *FAST, answering=False)
    first = anna.next("legal")["legal"]
    for wrong in ("nonsense", "[]", '{"move": 3}', json.dumps({"move": first[0] | {"card": 0}})):
        anna.write(wrong)
        anna.next("message")
        assert anna.next("legal")["legal"] == first
    anna.write(json.dumps({"move": first[0]}))
    second = anna.next("legal")["legal"]
    anna.write(json.dumps({"move": first[1]}))
    assert "not open" in anna.next("message")["message"]
    assert anna.next("legal")["legal"] == second
    anna.play_on()
    assert anna.finish()["winners"]


@pytest.mark.parametrize("game", GAMES)
def test_a_solo_match_can_be_quit_and_resumed_and_leaves_no_process(program, game):
    first = program("solo", "--game", game, *FAST, answering=False)
    first.next("legal")
    first.answer()
    left_at = first.next("legal")
    (server,) = psutil.Process(first.process.pid).children()
    first.kill()
    wait_for(lambda: not server.is_running() or server.status() == psutil.STATUS_ZOMBIE)
    again = program("solo", "--game", game, *FAST)
    assert again.finish()["winners"]
    assert again.views[0]["legal"] == left_at["legal"]


def test_a_solo_match_that_was_left_is_not_in_the_way_of_another_name(program):
    first = program("solo", "--name", "Anna", *FAST, answering=False)
    first.next("legal")
    first.process.stdin.close()
    assert first.process.wait(PATIENCE) == 1
    assert program("solo", "--name", "Bo", *FAST).finish()["winners"]


def test_two_solo_matches_run_side_by_side(program):
    first = program("solo", *FAST, answering=False)
    first.next("legal")
    assert program("solo", *FAST).finish()["winners"]


def test_a_hard_bot_thinks_in_a_worker_whose_death_costs_nothing(server, program):
    options = ("--option", "level=hard", "--option", "target=3", *FAST)
    anna = program("connect", server.host, "--bots", 1, *options, answering=False)
    parent = psutil.Process(server.process.pid)

    def workers():
        return [child for child in parent.children() if "spawn_main" in " ".join(child.cmdline())]

    wait_for(workers)[0].kill()
    anna.play_on()
    assert anna.finish()["winners"]
    children = parent.children()
    server.kill()
    wait_for(
        lambda: all(not c.is_running() or c.status() == psutil.STATUS_ZOMBIE for c in children)
    )


def test_a_custom_deck_is_played_by_a_client_that_has_no_copy(start_server, program, tmp_path):
    deck = tmp_path / "Ours.csv"
    deck.write_text(run("noplab", "deck", "export", "nop").stdout.replace("Tripod", "Monopod"))
    server = start_server("--deck", deck)
    for args in (
        ("connect", server.host, "--bots", 1, "--option", "deck=ours"),
        ("solo", "--deck", deck),
    ):
        anna = program(*args, *FAST)
        anna.finish()
    records = [path.read_text() for path in tmp_path.glob("home/records/*")]
    assert ["Monopod" in record for record in records] == [True, True]


def test_the_example_bot_is_short_and_plays_online_and_in_the_lab(server):
    assert len(EXAMPLE.read_text().splitlines()) < 30
    online = subprocess.run(
        [sys.executable, EXAMPLE, server.host], capture_output=True, text=True, timeout=PATIENCE
    )
    assert (online.stderr, online.stdout[:7]) == ("", "Won by ")
    bots = ("--bots", "example_bot:choose,random", "--matches", 40, "--players", 2)
    lab = run("noplab", "simulate", "nop", *bots, "--json", cwd=EXAMPLE.parent)
    assert json.loads(lab.stdout)["wins_by_bot"]["random"] < 0.3


def test_a_python_bot_that_returns_no_legal_move_is_told(server):
    with pytest.raises(NopError, match="legal"):
        play(lambda turn: "pass", server.host, name="Oops", bots=1)
