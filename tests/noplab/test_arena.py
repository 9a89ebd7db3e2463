import json
import sys
from pathlib import Path

import psutil
import pytest

from noplab.arena import entrants
from noplab.arena.ratings import elo

BOTS = """
import json, random, sys, threading

def dice(turn):
    print("thinking")
    assert turn["deck"]["cards"] and turn["history"]
    return random.choice(turn["legal"])

dice.on_result = lambda result: open("results", "a").write(json.dumps(result) + "\\n")

def hangs(turn): threading.Event().wait()
def crashes(turn): return turn["hand"]
def babbles(turn): return object()

if __name__ == "__main__":
    for number, line in enumerate(map(json.loads, sys.stdin)):
        assert ("deck" in line) == (number == 0)
        if line.get("legal"):
            print("?" if sys.argv[1:] else json.dumps({"move": line["legal"][0]}), flush=True)
"""
COMMAND = f"{sys.executable} -S bots.py"


@pytest.fixture
def arena(noplab, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("bots.py").write_text(BOTS)
    before = set(psutil.Process().children())

    def run(game, bots, *more):
        result = noplab(["arena", game, "--bots", bots, "--jobs", "1", "--json", *more])
        assert (result.exit_code, result.stderr) == (0, "")
        assert set(psutil.Process().children()) <= before
        return {bot["name"]: bot for bot in json.loads(result.stdout)["bots"]}

    return run


def test_levels_are_ranked_with_intervals_that_tell_them_apart(arena):
    bots = arena("nop", "easy,normal,random", "--deals", "40")
    assert list(bots) == ["normal", "easy", "random"]
    assert bots["normal"]["interval"][0] > bots["easy"]["interval"][1]
    assert bots["easy"]["against"]["normal"]["wins"] == pytest.approx(
        1 - bots["normal"]["against"]["easy"]["wins"]
    )
    assert all(bot["ms_per_move"] > 0 and not bot["forfeits"] for bot in bots.values())


def test_a_callable_and_a_command_play_and_hear_their_results(arena):
    bots = arena("vaticano", f"bots:dice,{COMMAND}", "--deals", "2", "--move-seconds", "60")
    assert not any(bot["forfeits"] for bot in bots.values())
    results = list(map(json.loads, Path("results").read_text().splitlines()))
    assert [result["seat"] for result in results] == [0, 1, 0, 1]
    won = sum(result["seat"] in result["winners"] for result in results)
    assert won == 4 * bots["bots:dice"]["wins"]


def test_the_same_bot_in_both_seats_wins_exactly_half_of_paired_deals(arena):
    bots = arena("nop", f"{COMMAND},{COMMAND.replace('-S', '-S -B')}", "--deals", "2")
    assert [bot["wins"] for bot in bots.values()] == [0.5, 0.5]


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        ("bots:crashes", "ended with status 1, after saying 'KeyError: 'hand' (bots.py, line 12)'"),
        ("bots:babbles", 'answered with a move that is not in "legal"'),
        (f"{COMMAND} nonsense", """wrote '?', which is not {"move": M}"""),
    ],
)
def test_a_bot_that_fails_forfeits_with_a_reason_and_the_run_goes_on(arena, bot, reason):
    bots = arena("nop", f"{bot},random", "--deals", "1", "--move-seconds", "60")
    assert (bots[bot]["reasons"], bots["random"]["wins"]) == ({reason: 2}, 1)


def test_a_bot_that_hangs_forfeits_and_in_the_end_is_not_waited_for(arena):
    bots = arena("nop", "bots:hangs,random", "--deals", "5", "--move-seconds", "0.02")
    assert bots["bots:hangs"]["reasons"] == {
        "gave no answer in time": entrants.MOST_TIMEOUTS,
        "had run out of time 3 times in a row": 10 - entrants.MOST_TIMEOUTS,
    }


def test_the_report_is_the_same_for_any_number_of_processes(noplab):
    def lines(jobs):
        text = noplab(f"arena nop --bots easy,normal --deals 6 --jobs {jobs}").stdout
        return [line.split()[:7] for line in text.splitlines()]

    assert ["Bot", "Elo", "95%", "interval", "Wins", "ms", "a"] in lines(1) == lines(2)


@pytest.mark.parametrize(
    ("bots", "words"),
    [
        ("normal", "Name 2 to 32 bots"),
        ("normal,Normal", "each once"),
        ("normal,hrad", "no bot or program 'hrad'"),
        ("normal,", "no bot or program ''"),
        ("normal,absent:play", "No module named 'absent'"),
        ("normal,'oops", "No closing quotation"),
    ],
)
def test_a_wrong_list_of_bots_is_refused_at_once(refusal, monkeypatch, bots, words):
    monkeypatch.setattr(sys, "path", [*sys.path])
    assert words in refusal(["arena", "nop", "--bots", bots])


def test_ratings_are_those_that_the_wins_were_made_from():
    true = {"a": 1700, "b": 1550, "c": 1250}
    share = lambda a, b: 1 / (1 + 10 ** ((true[b] - true[a]) / 400))  # noqa: E731
    wins = {(a, b): 10**6 * share(a, b) for a in true for b in true if a < b}
    assert elo(wins, 10**6) == pytest.approx(true, abs=0.1)
