"""A deck gives the same cards however it was saved, and a file that is no deck is refused."""

import io
import subprocess
import sys
import zipfile
from random import Random

import pytest

from nopcore.decks.builtin import builtin_deck
from nopcore.decks.read import FILE_BYTES, BadDeck, load_deck, read_deck
from nopcore.decks.write import as_workbook
from nopcore.games import GAMES
from tests.nopcore.decks.tables import as_ods, as_text, as_xlsx, cards, edited, faults, rows_of

ITALIAN = {
    "type": "Tipo",
    "name": "Nome",
    "name_it": "Nome (it)",
    "icons": "Icone",
    "points": "Punti",
    "copies": "Copie",
    "side": "Lato",
    "attack": "Attacco",
    "defence": "Difesa",
    "project": "Progetto",
    "production": "Produzione",
    "object": "Oggetto",
    "star": "Stella",
    "situation": "Situazione",
    "character": "Personaggio",
    "problem": "Problema",
    "weapon": "Arma",
    "legend": "Legenda",
    "guards": "Guardie",
    "shadows": "Ombre",
}


def each_cell(change, **dialect):
    return lambda rows: as_text([[change(cell) for cell in row] for row in rows], **dialect)


def fixed_words(change):
    """Changes the cells that hold headings, types, sides and icons."""
    return each_cell(lambda cell: change(cell) if cell.islower() else cell)


SAVED = {
    "semicolons": lambda rows: as_text(rows, delimiter=";"),
    "tabs": lambda rows: as_text(rows, delimiter="\t"),
    "a byte-order mark": lambda rows: as_text(rows, "utf-8-sig"),
    "utf-16": lambda rows: as_text(rows, "utf-16", delimiter="\t"),
    "utf-16 with no mark": lambda rows: as_text(rows, "utf-16-le"),
    "big-endian utf-16": lambda rows: as_text(rows, "utf-16-be"),
    "windows-1252": lambda rows: as_text(rows, "cp1252"),
    "old mac line ends": lambda rows: as_text(rows, lineterminator="\r"),
    "doubled line ends": lambda rows: as_text(rows, lineterminator="\r\r\n"),
    "no last line end": lambda rows: as_text(rows).rstrip(),
    "a title": lambda rows: as_text([["Name, type, and more"], [], *rows], delimiter=";"),
    "excel's sep line": lambda rows: b"sep=;\n" + as_text(rows, delimiter=";"),
    "blank rows": lambda rows: as_text(r for row in rows for r in ([], row, ["", " ", ""])),
    "a comment and a second header": lambda rows: as_text(
        [*rows[:9], ["# more"], rows[0], *rows[9:]]
    ),
    "a column of notes": lambda rows: as_text([['a, "b";\nc', *row] for row in rows] + [["end"]]),
    "reversed columns": lambda rows: as_text(row[::-1] for row in rows),
    "stray spaces": each_cell(lambda cell: f" {cell}\xa0 "),
    "decimal points": each_cell(lambda cell: f"{cell}.0" if cell.isdigit() else cell),
    "decimal commas": each_cell(lambda cell: f"{cell},0" if cell.isdigit() else cell),
    "exponents": each_cell(lambda cell: f"{cell}.00E+00" if cell.isdigit() else cell),
    "capitals": fixed_words(str.upper),
    "Power Up": fixed_words(lambda cell: cell.replace("power-up", "Power Up")),
    "powerup": fixed_words(lambda cell: cell.replace("power-up", "powerup").replace(" ", "+")),
    "asterisks": fixed_words(lambda cell: cell.replace(" star", "*").replace(" ", ", ")),
    "italian": fixed_words(lambda cell: " ".join(ITALIAN.get(w, w) for w in cell.split())),
    "ods": as_ods,
    "ods behind a sheet of notes": lambda rows: as_ods([["name", "type"]], [["Mine"], *rows]),
    "xlsx": as_xlsx,
    "xlsx behind a sheet of notes": lambda rows: as_xlsx([["name", "type"]], [["Mine"], *rows]),
}


def rezipped(workbook, change):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as source,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        for name in source.namelist():
            copy.writestr(name, change(source.read(name)))
    return saved.getvalue()


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("game", GAMES)
def test_a_deck_gives_the_same_cards_however_it_is_saved(game, way):
    deck = read_deck(SAVED[way](rows_of(game)), "whatever.txt")
    assert (deck.game, deck.cards) == (game, builtin_deck(game).cards)


def test_a_row_is_read_into_typed_columns_and_the_optional_ones_may_be_missing():
    rows = [["icons", "type", "name", "points"]]
    rows += [["Power Up + object", "production", "Tape, grey"], ["star", "project", "Ad", "2"]] * 6
    common = {"name_it": "", "copies": 1}
    assert cards(rows)[:2] == (
        {"type": "production", "name": "Tape, grey", "icons": ["power-up", "object"], "points": 0}
        | common,
        {"type": "project", "name": "Ad", "icons": ["star"], "points": 2} | common,
    )


def test_a_deck_is_named_after_its_file_and_its_text_is_cleaned(tmp_path):
    path = tmp_path / "Film\u202e night.csv"
    path.write_bytes(as_text(edited("nop", (2, "name", "[b]Ze\u0301ro\x1b[2J\nDay"))))
    deck = load_deck(path)
    assert (deck.name, deck.cards[0]["name"]) == ("Film night", "[b]Zéro[2J Day")


def test_a_formula_gives_its_saved_result_and_without_one_is_never_taken_for_empty():
    workbook = as_xlsx(edited("nop", (2, "copies", "=2+3")))
    assert faults(workbook) == [
        "Row 2, column copies: Write a whole number from 1 to 1000, not '=2+3'."
    ]
    worked_out = rezipped(
        workbook, lambda part: part.replace(b"<v />", b"<v>5</v>").replace(b"<v></v>", b"<v>5</v>")
    )
    assert cards(worked_out)[0]["copies"] == 5


def test_a_workbook_is_read_whatever_its_styles():
    broken = rezipped(as_workbook(builtin_deck("nop")), lambda part: part.replace(b"<xf ", b"<<"))
    assert cards(broken) == builtin_deck("nop").cards


def test_a_workbook_that_understates_its_size_is_read_whole():
    workbook = as_xlsx(rows_of("nop"))
    small = rezipped(workbook, lambda part: part.replace(b'ref="A1:F65"', b'ref="A1:B2"'))
    assert cards(small) == builtin_deck("nop").cards


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "No row names its columns"),
        (b"Dear Anna,\nhello", "No row names its columns"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not text"),
        (b"\xef\xbb\xbftype,name\n\xe8", "not text"),
        (b"\xd0\xcf\x11\xe0rest", "old .xls"),
        (b"PK\x03\x04rest", "damaged"),
        (b"x" * (FILE_BYTES + 1), "larger than 1 MB"),
        (b"type,name,icons,points\n" + b"x" * 200_000, "Row 2 has a cell that is far too long"),
        (b"type,name,icons,points\n" + b"x\n" * 200_000, "more than 1000 cards"),
        (b'type,name,icons,points,note\n\nproject,a,*,1,"oh\nproject', "Row 3 opens a quote"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_holds_no_table_is_refused_with_the_cause(data, words):
    (fault,) = faults(data)
    assert words in fault


def test_a_small_workbook_that_unpacks_hugely_is_refused():
    padded = rezipped(as_xlsx(rows_of("nop")), lambda part: part + b" " * (1 << 20))
    assert len(padded) < 50_000
    assert "unpacks to more than 4 MB" in faults(padded)[0]


@pytest.mark.parametrize(
    "far",
    [b'<row><c r="XFD100"/></row>' * 2000, b"<row/>" * 200_000],
    ids=["scattered far out", "endless"],
)
def test_a_workbook_with_far_too_many_cells_is_refused(far):
    wide = rezipped(
        as_xlsx(rows_of("nop")), lambda part: part.replace(b"</sheetData>", far + b"</sheetData>")
    )
    assert "Copy the cards alone" in faults(wide)[0]


def test_a_workbook_with_two_tables_is_ambiguous():
    assert "each hold cards" in faults(as_xlsx(rows_of("nop"), rows_of("vaticano")))[0]


def test_a_path_that_cannot_be_read_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "absent.csv"):
        with pytest.raises(BadDeck, match=f"{path.name}.*Check the path"):
            load_deck(path)


@pytest.mark.parametrize("game", GAMES)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(game):
    rng, refusals = Random(game), 0
    rows = rows_of(game)
    for saved in [as_text(rows)] * 120 + [as_xlsx(rows)] * 15 + [as_ods(rows)] * 15:
        data = bytearray(saved)
        for _ in range(rng.randint(1, 4)):
            place = rng.randrange(rng.choice([70, len(data)]))
            data[place : place + rng.randrange(12)] = rng.choice([b"", b",", b'"', b"\n", b"\xe8"])
        try:
            cards(bytes(data))
        except BadDeck:
            refusals += 1
    assert refusals > 100


def test_reading_csv_does_not_import_openpyxl():
    code = (
        "import sys; from nopcore.decks.builtin import builtin_deck; builtin_deck('nop');"
        "print('openpyxl' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
