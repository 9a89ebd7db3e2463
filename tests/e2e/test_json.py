import json
import os
import signal
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from random import Random

import psutil
import pytest

from nopclient.bot import NopError, play
from nopclient.connection.solo import own_table
from nopcore.decks.builtin import builtin_deck
from nopcore.describe import describe_deck
from nopcore.forward import Simulation
from nopcore.games import GAMES
from nopcore.protocol.names import table_name
from tests.processes import PATIENCE, command, run, wait_for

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


def test_a_python_bot_is_told_the_deck_the_history_and_the_result_also_when_it_resumes(server):
    class Bot:
        def __init__(self):
            self.turns, self.results = [], []

        def __call__(self, turn):
            self.turns.append(turn)
            if len(self.turns) == 5:
                raise KeyError
            return Simulation.sample(turn)[0].advice(Random(0), turn["seat"])

        def on_result(self, result):
            self.results.append(result)

    bot, table = Bot(), {"name": "Robo", "game": "vaticano", "bots": 1, "options": {"pace": 0}}
    with pytest.raises(KeyError):
        play(bot, server.host, **table)
    wait_for(lambda: "Robo disconnected" in server.output)
    winners = play(bot, server.host, **table)
    (result,) = bot.results
    assert (result["seat"] in result["winners"]) == (winners == ["Robo"])
    assert all(turn["deck"] == describe_deck(builtin_deck("vaticano")) for turn in bot.turns)
    for before, turn in pairwise(bot.turns[:5]):
        assert turn["history"] == before["history"] + turn["events"]
    assert bot.turns[5]["history"] == bot.turns[4]["history"]


def test_only_the_first_view_line_has_the_deck(server, program):
    anna = program("connect", server.host, "--name", "Anna", "--bots", 1, *FAST)
    anna.finish()
    first, *others = anna.views
    assert first["deck"] == describe_deck(builtin_deck("nop"))
    assert others and not any("deck" in view for view in others)


def test_a_python_bot_that_returns_no_legal_move_is_told(server):
    with pytest.raises(NopError, match="legal"):
        play(lambda turn: "pass", server.host, name="Oops", bots=1)


def test_a_python_bot_that_keeps_failing_goes_back_to_its_match_and_is_never_locked_out(server):
    turns = []

    def fail(turn):
        turns.append(turn)
        raise KeyError

    for runs in range(1, 13):
        with pytest.raises(KeyError):
            play(fail, server.host, name="Oops", bots=1, options={"pace": 30})
        wait_for(lambda runs=runs: server.output.count("Oops disconnected") == runs)
    assert all(turn["legal"] == turns[0]["legal"] for turn in turns)


def test_two_programs_of_one_name_that_ask_for_no_table_play_side_by_side(server, program):
    args = ("connect", server.host, "--name", "Robo", "--bots", 1, *FAST)
    first = program(*args, answering=False)
    first.next("legal")
    assert program(*args).finish()
    first.play_on()
    assert first.finish()


def test_a_solo_match_whose_server_is_killed_says_so_and_can_be_resumed(program):
    first = program("solo", *FAST, answering=False)
    left_at = first.next("legal")
    psutil.Process(first.process.pid).children()[0].kill()
    assert first.process.wait(PATIENCE) == 1
    assert "private server has stopped" in first.process.stderr.read()
    assert program("solo", *FAST, answering=False).next("legal")["legal"] == left_at["legal"]


def test_long_names_that_begin_alike_have_solo_tables_of_their_own():
    names = {own_table("Vaticano solo 1234", f"Alessandro {number}") for number in (1, 2)}
    assert len({table_name(name) for name in names}) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_that_cannot_be_written_ends_in_one_sentence(server):
    with Path("/dev/full").open("w") as full:
        args = [command("nopclient"), "connect", server.host, "--bots=1", "--json"]
        done = subprocess.run(args, input=b"", stdout=full, stderr=-1, timeout=PATIENCE)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)


def test_input_that_does_not_block_is_waited_for(server):
    source, sink = os.pipe()
    os.set_blocking(source, False)
    args = [command("nopclient"), "connect", server.host, "--bots=1", "--json"]
    with subprocess.Popen(args, stdin=source, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        os.write(sink, b"nonsense\n")
        heard = any(json.loads(line)["type"] == "error" for line in process.stdout)
        process.kill()
    os.close(source)
    os.close(sink)
    assert heard


def test_ctrl_c_at_a_waiting_table_frees_its_name_for_another_setup(server, program):
    waiting = program("connect", server.host, "--table", "T")
    server.wait_for_log("joined 'T'")
    waiting.process.send_signal(signal.SIGINT)
    assert (waiting.process.wait(PATIENCE), waiting.process.stderr.read()) == (130, "")
    assert program("connect", server.host, "--table", "T", "--bots", 1, *FAST).finish()
