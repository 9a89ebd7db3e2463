"""The plain mode's tutorials, history and replays, through the real command."""

import re

import pytest

from nopcore.record import dump_record
from tests.nopclient.plain.typist import play_out
from tests.nopcore.records import honest_record
from tests.processes import run


@pytest.mark.parametrize("game", ["nop", "vaticano"])
def test_a_learner_who_takes_every_hint_finishes_the_lesson(typist, game):
    learner = typist("tutorial", game)
    while not (asked := learner.expect(r"(?m)^1\. (?:(Go on)|(Play against)|.)"))[2]:
        if not asked[1]:
            learner.type("hint")
            learner.expect("1. Make that move")
        learner.type(1)
    learner.pick("Quit")
    assert learner.exit_code() == 0
    assert "Fine in a real match" not in learner.output
    assert not re.search("dimmed|at the bottom|Legend|Under each", learner.output)
    assert learner.output.count("fight on until") <= 1
    assert not set("■★†◇↷") & set(learner.output)


def test_a_replay_is_read_out_from_any_move_and_any_seat(tmp_path):
    record, path = honest_record(), tmp_path / "match.json"
    path.write_bytes(dump_record(record))
    last = len(record.transcript.moves)
    script = ["1", "3", "5", "9999", "7", "4", "2", "look", "3", "4", "leave"]
    done = run("nopclient", "replay", path, "--plain", input="\n".join(script))
    assert (done.returncode, done.stderr) == (0, "")
    said = ["made a secret choice", f"from 1 to {last}", "Move 7 of", "Your hand:", " win"]
    assert [done.stdout.rindex(each) for each in said] == sorted(map(done.stdout.rindex, said))


def test_the_lobby_leads_to_a_past_match_and_to_a_lesson_and_back(server, typist):
    quick = ("--bots=1", "--option=pace=0", "--option=target=3")
    ada = typist("connect", server.host, "--name=Ada", *quick)
    play_out(ada)
    ada.pick("Back to the lobby", "History")
    ada.answer(r"1\. .*NOP: .*Won by", 1)
    ada.expect("As Ada saw it")
    ada.pick("Next move")
    ada.answer(r"Move 1 of \d+. The choices stay the same", "")
    ada.answer(r"\d\. Close", "hint")
    ada.answer("Hints are off at this table.", "")
    ada.pick("Close", "Learn to play", "NOP")
    ada.answer("film director", "leave")
    ada.pick("Quit")
    assert ada.exit_code() == 0
