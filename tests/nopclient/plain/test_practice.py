"""Undo, trying again and the daily deal, through `nopclient --plain`."""

import re

from nopcore.record import dump_record
from tests.nopcore.records import honest_record
from tests.processes import run


def test_a_script_undoes_in_solo():
    script = "1\nundo\nresign\n2\n"
    done = run("nopclient", "solo", "--plain", "--name=Ada", "--option=pace=0", input=script)
    assert "Your move is undone" in done.stdout and "It counts as practice" in done.stdout


def test_a_script_tries_again_undoes_and_goes_back_to_the_replay(tmp_path):
    (path := tmp_path / "match.json").write_bytes(dump_record(honest_record()))
    menu = run("nopclient", "replay", path, "--plain", input="quit").stdout
    entry = re.search(r"(\d)\. Try again from here", menu)[1]
    done = run("nopclient", "replay", path, "--plain", input=f"{entry}\nundo\n1\nundo\nleave\n")
    said = ["dealt afresh", "no move to undo", "Zoë started", "is undone", "Move 0 of"]
    places = [done.stdout.rindex(each) for each in said]
    assert places == sorted(places) and (done.returncode, done.stderr) == (0, "")


def test_the_daily_deal_is_the_same_for_two_people_and_keeps_the_first_try(tmp_path, monkeypatch):
    def daily(home, script):
        monkeypatch.setenv("NOP_HOME", str(tmp_path / home))
        monkeypatch.setenv("PYTHONHASHSEED", str(len(home)))
        done = run("nopclient", "daily", "--plain", "--game=vaticano", input=script)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    script = "1\n1\n1\nresign\n3\n"
    first = daily("ada", script)
    assert first == daily("bruno", script) and "Your turn" in first
    line = re.search("Vaticano daily .*: gave up.*", first)[0]
    assert line in daily("ada", "quit")
