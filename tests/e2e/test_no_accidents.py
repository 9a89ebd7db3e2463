"""Keys at a real terminal make no move that was not meant."""

import time

import pytest

from nopclient.model.key_guard import NEW_SCREEN_SECONDS
from tests.e2e.terminals import PtyScreen
from tests.processes import command

DOWN = "\x1b[B"


@pytest.fixture
def table(server):
    opened = []

    def sit(*flags):
        connect = [command("nopclient"), "connect", server.host, "--name=Ada", "--table=T"]
        opened.append(PtyScreen([*connect, "--option=pace=0", *flags]))
        return opened[-1]

    yield sit
    for terminal in opened:
        terminal.close()


def moves_so_far(terminal, program, server):
    """By a spectator, who comes after a line of chat has been to the server and back."""
    terminal.type("cthat is all\r")
    terminal.sees("Ada: that is all")
    watcher = program("connect", server.host, "--name=Eve", "--table=T", "--watch")
    return watcher.next("view")["seq"]


def type_at(terminal, key, times):
    """Here the rhythm is the input."""
    start = time.monotonic()
    for at in times:
        while (left := start + at - time.monotonic()) > 0:
            terminal.look(left)
        terminal.type(key)


@pytest.mark.parametrize("game", ["nop", "vaticano"])
def test_a_line_begun_in_the_waiting_room_is_finished_at_the_table(table, program, server, game):
    ada = table(f"--game={game}", "--seats=2")
    ada.sees("Free seat")
    ada.type("cgood ga")
    ada.sees("To the table +good ga")
    bo = program("connect", server.host, "--name=Bo", "--table=T", answering=False)
    ada.sees("YOUR TURN")
    ada.type("me 1\rpass 2\r")
    ada.sees("Ada: pass 2")
    assert "To the table" in ada.text and bo.next("view")["seq"] == 0
    ada.type("\x1b")
    ada.sees("q Leave")
    ada.type("l")
    ada.sees("Ada: good game 1")
    ada.type("l")
    assert moves_so_far(ada, program, server) == 0


def test_a_bounce_after_chat_makes_no_move(table, program, server):
    ada = table("--seats=2")
    program("connect", server.host, "--name=Bo", "--table=T", answering=False)
    ada.sees("YOUR TURN")
    ada.type("chello\r\r\r")
    ada.sees("(?s)Ada: hello.*q Leave")
    assert moves_so_far(ada, program, server) == 0


def test_a_held_enter_makes_one_move(table):
    ada = table("--bots=1", "--game=vaticano")
    ada.sees("Enter Arm")
    type_at(ada, "\r", [NEW_SCREEN_SECONDS + 0.1, *[1.1] * 60])
    ada.type("cdone\r")
    ada.sees("Ada: done")
    ada.type("\r")
    ada.sees("Enter Aim")
    assert ada.text.count("has attacked") <= 1


def test_an_attack_by_the_manuals_keys_waits_for_its_last_enter(table):
    ada = table("--bots=1", "--game=vaticano", "--option=level=random")
    ada.sees("Enter Arm")
    ada.type("11\r")
    ada.sees("Enter Aim")
    # If the bot has attacked first, one of the two may have fallen.
    ada.type(f"45{DOWN}\r")
    attacker = ada.sees(r"(\w+) attacks \w+ with")[1]
    ada.sees(f"[45] {attacker}")
    ada.type("3")
    target = ada.sees(r"╔3 (\w+)")[1]
    ada.sees(f"{attacker} attacks {target} with")
    ada.type("\r")
    if ada.sees(f"{attacker} attacked {target}|(all the same)")[1]:
        ada.type("x\r")
    ada.sees(f"{attacker} attacked {target}")
