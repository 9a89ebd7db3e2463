import json
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from noplab import experiment, players


@pytest.fixture
def write_bot(noplab, monkeypatch):
    """Writes mybot.py in the current folder, and forgets it afterwards."""
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield lambda body: Path("mybot.py").write_text(f"seen = []\ndef play(turn):\n    {body}\n")
    sys.modules.pop("mybot", None)
    players.load_bot.cache_clear()


def test_a_bot_gets_each_turn_as_a_json_view_with_the_events_since_its_last(write_bot, simulate):
    write_bot("seen.append(turn); return turn['legal'][0]")
    simulate("nop --bots mybot:play,normal --matches 1")
    turns = sys.modules["mybot"].seen
    assert json.loads(json.dumps(turns)) == turns
    assert {(turn["type"], turn["seat"]) for turn in turns} == {("view", 0)}
    assert [turn["legal"][0]["decision"] for turn in turns] == list(range(len(turns)))
    assert [event["type"] for event in turns[0]["events"]] == ["dealt"]
    for before, turn in pairwise(turns):
        moved = {"started", "passed", "added", "troubled", "solved"}
        assert sum(e["type"] in moved for e in turn["events"]) == turn["seq"] - before["seq"]


def test_a_bot_may_print_and_may_change_its_turn(write_bot, noplab):
    write_bot("print('hm'); turn['legal'].reverse(); return turn['legal'].pop()")
    result = noplab("simulate vaticano --bots mybot:play,easy --matches 2 --jobs 1 --json")
    assert list(json.loads(result.stdout)["wins_by_bot"]) == ["mybot:play", "easy"]
    assert "hm" in result.stderr


def test_a_bot_that_spoils_its_cards_gets_whole_ones_on_its_next_turn(write_bot, simulate):
    write_bot(
        "assert all(card.pop('icons').pop() for card in turn['view']['hand']['cards']);"
        " return turn['legal'][-1]"
    )
    assert simulate("nop --bots mybot:play,normal --matches 1")["matches"] == 1


def test_a_bot_gets_the_deck_and_hears_each_result(write_bot, simulate):
    write_bot("assert turn['deck']['cards']; return turn['legal'][0]\nplay.on_result = seen.append")
    summary = simulate("vaticano --bots mybot:play,random --matches 4")
    results = sys.modules["mybot"].seen
    assert [result["seat"] for result in results] == [0, 1, 0, 1]
    wins = sum(result["seat"] in result["winners"] for result in results)
    assert wins / 4 == summary["wins_by_bot"]["mybot:play"]


def test_a_tie_shares_the_win(write_bot, simulate):
    write_bot("return turn['legal'][-1]")
    summary = simulate("nop --players 3 --bots mybot:play --matches 1")
    assert summary["wins_by_seat"] == pytest.approx([1 / 3] * 3)
    assert summary["mean_passes"] == 150


@pytest.mark.parametrize(
    ("bot", "body", "words"),
    [
        ("mybot:play", "return turn['hand']", "failed: KeyError: 'hand' (mybot.py, line 3)."),
        ("mybot:play", "raise SystemExit", "failed: SystemExit (mybot.py, line 3)."),
        ("mybot:play", "return None", "returned None. Return one item"),
        ("mybot:play", "return turn['legal'][0] | {'card': -1}", "Return one item"),
        ("mybot:play", "return (", "cannot be loaded: SyntaxError"),
        ("mybot:pley", "pass", "has no attribute 'pley'"),
        ("mybot:seen", "pass", "cannot be called"),
        ("absent:play", "pass", "No module named 'absent'"),
        (":", "pass", "cannot be loaded"),
    ],
)
def test_a_broken_bot_is_reported_in_a_sentence(write_bot, refusal, bot, body, words):
    write_bot(body)
    assert words in refusal(f"simulate nop --bots {bot} --jobs 1")


def test_a_match_that_goes_on_and_on_is_stopped(refusal, monkeypatch):
    monkeypatch.setattr(experiment, "MOST_MOVES", 10)
    assert "Match 1 had not ended after 10 moves" in refusal("simulate nop --jobs 1")
