"""`simulate --save`, and `noplab review` of what it saves."""

import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("short_search")
SHORT = "nop --option target=3 --bots random,normal --matches 2"


def test_saving_changes_no_figure_and_each_record_verifies(simulate, noplab):
    report = simulate(f"{SHORT} --save new/folder")
    assert report == simulate(SHORT) == simulate(f"{SHORT} --save new/folder")
    files = sorted(Path("new/folder").iterdir())
    moves = [len(json.loads(file.read_bytes())["transcript"]["moves"]) for file in files]
    assert len(files) == 2 and sum(moves) / 2 == report["mean_moves"]
    assert all(noplab(f"verify {file.as_posix()}").stdout.startswith("Verified") for file in files)
    simulate(f"{SHORT} --seed 1 --save new/folder")
    assert len(list(Path("new/folder").iterdir())) == 4


def test_a_review_as_json_and_as_text(simulate, noplab):
    simulate(f"{SHORT} --save .")
    file = min(Path().glob("*.json"))
    moves = json.loads(file.read_bytes())["transcript"]["moves"]
    review = json.loads(noplab(f"review {file} --json").stdout)
    assert len(review["chances"]) == len(moves) + 1
    assert [seat["name"] for seat in review["seats"]] == ["random", "normal"]
    assert {decision["seat"] for decision in review["decisions"]} == {0, 1}
    for decision in review["decisions"]:
        assert moves[decision["seq"]][0] == decision["seat"]
        assert (decision["best"] != decision["played"]) == bool(decision["loss"])
        assert "type" in decision["best"]

    one = json.loads(noplab(f"review {file} --seat 0 --json").stdout)
    assert one["decisions"] == [d for d in review["decisions"] if d["seat"] == 0]
    assert [seat["loss"] for seat in one["seats"]] == [review["seats"][0]["loss"], None]
    worst = next(d for d in one["decisions"] if d["seq"] == one["seats"][0]["mistakes"][0])
    text = noplab(f"review {file} --seat 0").stdout
    assert f"Move {worst['seq'] + 1}: " in text and worst["reason"] in text and "Better: " in text


def test_what_cannot_be_reviewed_or_saved_is_refused_in_a_sentence(simulate, refusal):
    simulate(f"{SHORT} --save .")
    file = min(Path().glob("*.json"))
    Path("other.json").write_text('{"name": "a list of shopping"}')
    assert "not a match record" in refusal("review other.json")
    assert "missing.json" in refusal("review missing.json")
    assert "no seat 2" in refusal(f"review {file} --seat 2")
    assert "is a file" in refusal(f"simulate {SHORT} --save other.json")
