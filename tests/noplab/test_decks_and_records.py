import json
from pathlib import Path

import pytest

from nopcore.decks.builtin import builtin_deck
from nopcore.games import GAMES
from nopcore.record import dump_record
from tests.nopcore.decks.tables import as_text, edited
from tests.nopcore.records import SECRET, honest_record


@pytest.mark.parametrize("game", GAMES)
def test_export_and_then_check_gives_the_same_cards(noplab, game):
    Path("printed.csv").write_bytes(noplab(f"deck export {game}").stdout_bytes)
    noplab(f"deck export {game} --deck printed.csv --output saved.xlsx")
    for file in ("printed.csv", "saved.xlsx"):
        read = json.loads(noplab(f"deck check {file} --json").stdout)
        assert (read["game"], read["cards"]) == (game, list(builtin_deck(game).cards))


def test_check_says_how_many_can_play(noplab):
    noplab("deck export nop -o mine.csv")
    assert noplab("deck check mine.csv").stdout == (
        "mine is a NOP deck for 2 to 6 players: 100 production cards, 30 project cards.\n"
    )


def test_check_lists_every_fault_on_standard_error(refusal):
    Path("mine.csv").write_bytes(as_text(edited("nop", (2, "icons", "objet"), (9, "copies", "x"))))
    lines = refusal("deck check mine.csv --json").splitlines()
    assert lines[1] == "  Row 2, column icons: 'objet' is not an icon. Did you mean 'object'?"
    assert len(lines) == 3


def test_export_never_overwrites_a_file(refusal):
    Path("mine.csv").write_text("my cards")
    assert "mine.csv exists" in refusal("deck export nop -o mine.csv")
    assert Path("mine.csv").read_text() == "my cards"
    assert ".csv or .xlsx" in refusal("deck export nop -o mine.ods")
    assert "No such file or directory" in refusal("deck export nop -o absent/mine.csv")


@pytest.mark.parametrize("game", GAMES)
def test_verify_names_the_winner_of_an_honest_record(noplab, game):
    record = honest_record(game, names=("Anna\x1b[2J", "Zoë"))
    Path("match.json").write_bytes(dump_record(record))
    result = noplab("verify match.json")
    title, checked, *seats = result.stdout.splitlines()
    assert (result.exit_code, title) == (0, f"Verified: {GAMES[game].title} at the table attic.")
    assert f"all {len(record.transcript.moves)} moves" in checked
    assert seats[0].startswith("  Anna[2J: ")
    assert [line.endswith(", won") for line in seats] == [
        seat in record.transcript.winners for seat in range(2)
    ]


def test_verify_refuses_a_changed_record_and_a_missing_one(refusal):
    changed = dump_record(honest_record()).replace(SECRET.encode(), b"0" * 64)
    Path("match.json").write_bytes(changed)
    assert "secret does not fit" in refusal("verify match.json")
    assert "absent.json: No such file" in refusal("verify absent.json")


@pytest.mark.parametrize("line", ["--help", "deck export --help"])
def test_the_help_saves_a_deck_with_output_and_never_through_the_shell(noplab, line):
    examples = [text for text in noplab(line).stdout.splitlines() if " export nop" in text]
    assert examples and all("--output" in text and ">" not in text for text in examples)
