import os
import re
import subprocess
import sys

import pytest

from tests.nopclient.plain.typist import QUESTION, play_out
from tests.nopserver.guests import stand_in_door
from tests.processes import PATIENCE, command, run, wait_for

HOSTILE = "[/\x1b[2J\u202e[@click=x]"
INERT = "[/[2J[@click=x]"
DUEL = ("--table", "Duel", "--game", "vaticano")


@pytest.mark.parametrize("game", [("nop", "--option=target=3"), ("vaticano",)], ids=lambda g: g[0])
def test_a_piped_script_plays_one_solo_match_to_its_checked_result(game):
    script = "Zoë\nhelp\nrules\nhint\n1\nwhat\n99\n" + "1\n" * 2000
    done = run("nopclient", "solo", "--plain", "--option=pace=0", "--game", *game, input=script)
    assert (done.returncode, done.stderr) == (0, "")
    for said in ("Welcome, Zoë.", "unmute", "How to play", "Hint: ", "not a number", "from 1 to"):
        assert said in done.stdout
    assert done.stdout.count("Fair deal") == 1
    assert done.stdout.replace("\n", "").isprintable()


def test_input_that_ends_in_a_match_keeps_the_seat_and_says_so():
    solo = ("solo", "--plain", "--name=Ada", "--game=vaticano", "--option=pace=0")
    first = run("nopclient", *solo, input="1\n")
    assert first.returncode == 1
    assert "Your seat is kept" in first.stderr
    second = run("nopclient", *solo, input="resign\n2\n")
    assert second.returncode == 0
    assert "Who attacks" in second.stdout
    assert "Ada resigned.\nThe match is over. The winner is Bot 1." in second.stdout


def test_the_lobby_and_a_table_say_their_links_for_phones(start_server, typist, tmp_path):
    server = start_server("--web-port=0", env=stand_in_door.environment(tmp_path))
    ada = typist("connect", server.host, "--name=Ada", *DUEL)
    ada.expect(re.escape(f"With a phone, friends open {server.web_url}?table=Duel\n"))
    ada.type("leave")
    ada.expect(re.escape(f"With a phone, friends open {server.web_url}\n"))


def test_two_terminals_meet_in_the_lobby_chat_play_and_ask_for_a_rematch(server, typist):
    ada = typist("connect", server.host)
    ada.answer("call you", "Ada")
    ada.expect("You are in the lobby")
    other = typist("connect", server.host)
    other.pick("Join as someone else")
    other.answer("call you", "Bot 1")
    other.expect("kept for bots")
    other.answer("call you", HOSTILE)
    other.expect("You are in the lobby")

    ada.pick("Create a table", "Vaticano")
    ada.answer("Name the table", f"T{HOSTILE}")
    ada.pick("Side", "Shadows", "Clock")
    ada.answer("Type a number", "soon")
    ada.answer("(?s)takes a number.*Type a number", "600")
    ada.pick("Create the table")
    other.expect("New table: T")
    other.type("")
    other.pick("Join a table", f"T{INERT}")
    ada.expect("You lead the Shadows")
    ada.expect(r"You have \d+ seconds")

    other.answer("Game 1 begins", f"say {HOSTILE}")
    wait_for(lambda: f"{INERT} says: {INERT}" in ada.output)
    ada.type(f"mute {INERT}")
    wait_for(lambda: "is muted" in ada.output)
    other.type("say unheard")
    wait_for(lambda: "says: unheard" in other.output)
    play_out(ada, other)
    ada.expect("(?s)rating goes from.*Fair deal")
    ada.pick("Rematch")
    wait_for(lambda: "Ada wants a rematch" in other.output)
    other.pick("Rematch")
    ada.expect("Game 1 begins")
    ada.answer(QUESTION, "resign")
    ada.pick("Resign", "Back to the lobby", "Leaderboard", "Vaticano")
    ada.type(ada.expect(r"(?m)^(\d+)\. \d, Player Ada, Rating \d+\?")[1])
    ada.expect("(?s)provisional. Won . of 1.*Head to head")
    ada.pick("Back", "Back", "Quit")
    assert ada.exit_code() == 0
    assert "unheard" not in ada.output
    assert (ada.output + other.output).replace("\n", "").isprintable()


def test_a_private_table_is_joined_by_code_and_started_by_its_host(server, typist):
    flags = ("--table=Secret", "--seats=4", "--option=private=on")
    ada = typist("connect", server.host, "--name=Ada", *flags)
    code = ada.expect(r"with the code (\S+)\.")[1]
    bo = typist("connect", server.host, "--name=Bo")
    bo.pick("Join with a code")
    bo.answer("What is the code", "wrong")
    bo.pick("Join with a code")
    bo.answer("What is the code", code)
    ada.answer("Bo sat down", "bot")
    ada.answer("Bot 1 sat down", "start")
    bo.answer("Which Project do you start", "leave")
    bo.expect("You are in the lobby")
    ada.expect("Bo is away")
    bo.pick("Join a table", "Secret: Back to your seat")
    ada.expect("Bo is back")


def test_a_spectator_with_no_input_hears_a_match_to_its_end(server, typist):
    ada = typist("connect", server.host, "--name=Ada")
    ada.pick("Quick play", "Vaticano")
    table = ada.expect("Table (.*?), Vaticano")[1]
    flags = ("--name=Eve", "--watch", "--table", table)
    eve = typist("connect", server.host, *flags, stdin=subprocess.DEVNULL)
    eve.expect("Waiting for 1 more player")
    ada.type("bot")
    ada.answer("Your weapon cards", "resign")
    ada.pick("Resign")
    assert eve.exit_code() == 0
    assert "The winner is Bot 1." in eve.output
    assert "weapon cards" not in eve.output


@pytest.mark.parametrize("choices", [(), ("Keep watching",)], ids=["at the result", "watching on"])
def test_a_spectator_whose_table_closes_after_the_match_is_told_so(server, typist, choices):
    ada = typist("connect", server.host, "--name=Ada", *DUEL, "--bots=1")
    ada.expect("Your weapon cards")
    eve = typist("connect", server.host, "--name=Eve", "--watch", "--table=Duel")
    eve.expect("You are watching")
    ada.type("resign")
    ada.pick("Resign")
    eve.expect("What next")
    for choice in choices:
        eve.pick(choice)
        eve.expect("You are watching")
    ada.pick("Quit")
    eve.expect("(?s)That table has closed.*You are in the lobby")


def test_an_answer_to_a_decision_that_timed_out_is_not_taken_for_the_next(server, typist):
    ada = typist(
        "connect",
        server.host,
        "--name=Ada",
        *DUEL,
        "--bots=1",
        "--option=pace=0",
        "--option=clock=1",
    )
    ada.expect("Choose step by step")
    ada.answer("Who attacks", 1)
    ada.expect("earlier question|nothing to answer")


def test_a_question_outlasts_a_restart_of_the_server(server, typist):
    ada = typist("connect", server.host, "--name=Ada", *DUEL, "--bots=1", "--option=pace=0")
    ada.expect("Choose step by step")
    server.kill()
    ada.answer("The connection is lost", 1)
    server.start()
    ada.expect("The connection is back")
    ada.expect("Round 1: by lot")


def test_a_server_that_was_stopped_is_not_called_a_lost_connection(server, typist):
    ada = typist("connect", server.host, "--name=Ada", *DUEL, "--bots=1", "--option=pace=0")
    ada.expect("Choose step by step")
    server.stop()
    ada.answer("The server has been stopped", 1)
    server.start()
    ada.expect("The connection is back")
    ada.expect("Round 1: by lot")
    assert ada.output.count("has been stopped") == 1 and "is lost" not in ada.output


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
def test_a_terminal_does_not_show_the_password_and_ctrl_d_quits(start_server, tmp_path, typist):
    (tmp_path / "password").write_text("open sesame\n")
    server = start_server("--password-file", tmp_path / "password")
    keyboard, terminal = os.openpty()
    ada = typist("connect", server.host, "--name=Ada", stdin=terminal)
    for expected, typed in (
        ("Its host can tell you", b"open barley\n"),
        ("Its host can tell you", b"open sesame\n"),
        ("What would you like", b"look\n\x04"),
    ):
        ada.expect(expected)
        os.write(keyboard, typed)
    assert ada.exit_code() == 0
    assert os.read(keyboard, 1024) == b"look\r\n"
    os.close(keyboard)
    os.close(terminal)


def test_what_the_command_line_got_wrong_is_an_error(server):
    done = run(
        "nopclient", "connect", server.host, "--plain", "--name=Ada", *DUEL, "--option=sid=x"
    )
    assert done.returncode == 1
    assert "Did you mean side?" in done.stderr
    server.kill()
    done = run("nopclient", "connect", server.host, "--plain")
    assert done.returncode == 1
    assert "No server answers" in done.stderr


def test_the_plain_mode_and_the_games_words_load_no_textual():
    code = (
        "import sys, nopclient.cli, nopclient.plain, nopclient.games as games;"
        "[games.game_text(name) for name in games.GAMES]; sys.exit('textual' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_reader_that_goes_away_ends_it_without_a_traceback():
    solo = [command("nopclient"), "solo", "--plain", "--name=Ada", "--game=vaticano"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(solo, **pipes) as client:
        assert any(b"step by step" in line for line in client.stdout)
        client.stdout.close()
        client.stdin.write(b"help\n")
        client.stdin.flush()
        assert client.wait(PATIENCE) == 1
        assert client.stderr.read() == b""
