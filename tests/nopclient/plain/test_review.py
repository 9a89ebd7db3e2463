"""The review and Your record, line by line, through the real command."""

from msgspec.structs import replace

from nopcore.record import dump_record
from tests.nopclient.studies import keep_review
from tests.processes import run


def test_your_record_leads_to_a_mistake_its_table_and_back(home, typist):
    home.save_record(keep_review(home))
    anna = typist("record", "--name=Anna")
    anna.expect("You have won 1 of 1 match.")
    anna.pick("Your matches", "Match 2023")
    anna.expect(r"Anna began at \d+%(?s:.*)Mistakes: -42%. Luck: -14%.(?s:.*)Mistake 1 of 6.")
    anna.pick("Previous mistake")
    step = anna.expect(r"Mistake 6 of 6.\nMove (\d+), Slip, -2%. You .*\n.*\nBetter: ")[1]
    anna.pick("Show the position")
    anna.expect(rf"Your hand:(?s:.*)Slip -2%: You (?s:.*)Move {step} of")
    anna.pick("Close", "Close")
    anna.answer("Mistakes -42%", "quit")
    assert anna.exit_code() == 0
    assert anna.output.count("Anna began at") == 1


def test_a_script_waits_for_the_review_and_an_unfinished_record_says_so(home, tmp_path):
    record, path = keep_review(home), tmp_path / "match.json"
    cut = replace(record.transcript, moves=record.transcript.moves[:1])
    path.write_bytes(dump_record(replace(record, transcript=cut)))
    refused = run("nopclient", "replay", path, "--plain", input="")
    assert refused.returncode == 1 and "unfinished: its record stops after move 1" in refused.stderr

    resigned = replace(cut, resigned=(1,), winners=(0,))
    path.write_bytes(dump_record(replace(record, transcript=resigned)))
    done = run("nopclient", "replay", path, "--plain", input="6\nback\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert "In Zoë's place. You resigned." in done.stdout and "no decision to judge" in done.stdout
