"""What is particular to .ods. `test_reading.py` has what holds for every format."""

import pytest

from nopcore.decks.builtin import builtin_deck
from nopcore.decks.sheets import SheetRow
from nopcore.decks.zipped import read_zipped
from tests.nopcore.decks.tables import (
    as_ods,
    cards,
    edited,
    faults,
    ods_cell,
    ods_file,
    ods_row,
    ods_sheet,
    rows_of,
)


def lines(*rows):
    return read_zipped(ods_file(ods_sheet("".join(rows))))["Sheet"]


@pytest.mark.parametrize(
    ("attributes", "content", "text"),
    [
        (
            "",
            "<text:p>A<text:s text:c='999999999'/>B<text:tab/>C</text:p><text:p>D</text:p>",
            "A B C D",
        ),
        ("", "<text:p>Ca<text:span>me<text:a>r</text:a></text:span>a</text:p>", "Camera"),
        ("", "<office:annotation><text:p>No</text:p></office:annotation><text:p>A</text:p>", "A"),
        ("office:value='2.5'", "<text:p>3</text:p>", "2.5"),
        ("office:value='5' table:formula='of:=2+3'", "<text:p>5,00 €</text:p>", "5"),
        ("table:formula='of:=2+3'", "", "=2+3"),
        ("table:formula='of:=1/0' office:string-value=''", "<text:p>#DIV/0!</text:p>", "#DIV/0!"),
        ("table:formula='of:=T(1)'", "<text:p/>", ""),
    ],
)
def test_a_cell_gives_its_text_or_its_stored_number(attributes, content, text):
    cell = f"<table:table-cell {attributes}>{content}</table:table-cell>"
    assert lines(ods_row(cell + ods_cell("end"))) == [SheetRow(1, [text, "end"])]


def test_repeats_groups_and_merged_cells_leave_everything_in_its_place():
    covered = "<table:covered-table-cell><text:p>hidden</text:p></table:covered-table-cell>"
    assert lines(
        f"<table:table-header-rows>{ods_row(ods_cell('a') + covered + ods_cell('b'))}",
        "</table:table-header-rows>",
        ods_row(ods_cell("", 9), 3),
        f"<table:table-row-group>{ods_row(ods_cell('', 2) + ods_cell('c', 2), 2)}",
        "</table:table-row-group>",
    ) == [
        SheetRow(1, ["a", "", "b"]),
        SheetRow(5, ["", "", "c", "c"]),
        SheetRow(6, ["", "", "c", "c"]),
    ]


def test_a_fault_has_the_number_of_its_row():
    (fault,) = faults(as_ods([[], [], *edited("nop", (2, "icons", "objet"))]))
    assert fault.startswith("Row 4, column icons")


def test_a_hidden_sheet_is_passed_over_and_a_second_table_is_ambiguous():
    both = rows_of("nop"), rows_of("vaticano")
    assert cards(as_ods(*both, hidden=0)) == builtin_deck("vaticano").cards
    assert "each hold cards" in faults(as_ods(*both))[0]


ONE = ods_cell("x")
REFUSED = {
    "endless rows": (ods_file(ods_sheet(ods_row(ONE, 10**9))), "far too many cells"),
    "endless cells": (ods_file(ods_sheet(ods_row(ods_cell("x", 10**9)))), "far too many cells"),
    "far out": (ods_file(ods_sheet(ods_row(ods_cell("", 10**9) + ONE))), "far too many cells"),
    "wide and long": (ods_file(ods_sheet(ods_row(ods_cell("x", 9999), 9999))), "far too many"),
    "many sheets": (ods_file(ods_sheet("") * 101), "far too many cells"),
    "many tags": (ods_file(ods_sheet("<a/>" * 200_000)), "far too many cells"),
    "padded": (ods_file(" " * (4 << 20)), "unpacks to more than 4 MB"),
    "negative": (ods_file(ods_sheet(ods_row(ONE, -1))), "damaged"),
    "entities": (ods_file("&a;", prologue='<!DOCTYPE a [<!ENTITY a "b">]>'), "damaged"),
    "a text": (ods_file("", kind="text"), "not a spreadsheet"),
    "password": (ods_file("<", manifest="<manifest:encryption-data/>"), "has a password"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(case):
    data, words = REFUSED[case]
    (fault,) = faults(data)
    assert words in fault
