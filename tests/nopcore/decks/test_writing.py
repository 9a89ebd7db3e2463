"""An exported deck is safe to open in a spreadsheet, and reads back the same."""

import codecs
import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from nopcore.decks.builtin import builtin_deck
from nopcore.decks.check import check_deck
from nopcore.decks.read import BadDeck, read_deck
from nopcore.decks.write import as_csv, as_workbook
from nopcore.games import GAMES
from nopcore.text import clean

FORMULAS = ["=1+1", "+Plus", "-1", "@home", "'=quoted", '="007"']


def changed(**cells):
    deck = builtin_deck("nop")
    return replace(deck, cards=(deck.cards[0] | cells, *deck.cards[1:]))


@pytest.mark.parametrize("write", [as_csv, as_workbook])
@pytest.mark.parametrize("game", GAMES)
def test_an_export_reads_back_the_same(game, write):
    assert read_deck(write(builtin_deck(game)), "built-in") == builtin_deck(game)


def test_csv_has_the_mark_and_the_line_ends_that_excel_expects():
    first = b"type,name,name_it,icons,points,copies\r\nproduction,Camera,Telecamera,object,,3\r\n"
    assert as_csv(builtin_deck("nop")).startswith(codecs.BOM_UTF8 + first)


@pytest.mark.parametrize("name", FORMULAS)
def test_a_name_that_looks_like_a_formula_stays_text(name):
    deck = changed(name=name)
    assert list(csv.reader(as_csv(deck).decode().splitlines()))[1][1] == f"'{name}"
    assert openpyxl.load_workbook(io.BytesIO(as_workbook(deck))).active["B2"].data_type == "s"
    assert read_deck(as_csv(deck), deck.name) == read_deck(as_workbook(deck), deck.name) == deck


@settings(derandomize=True, database=None, deadline=None, max_examples=80)
@given(st.text(max_size=12) | st.text("'=\" ,;\t#-a\u0301", max_size=8))
def test_any_name_survives_an_export(text):
    deck = changed(name_it=clean(text))
    assert read_deck(as_csv(deck), deck.name) == deck


def test_a_deck_from_elsewhere_may_have_columns_of_a_later_version():
    deck = changed(picture="camera.png")
    check_deck(deck)
    assert deck.digest != builtin_deck("nop").digest


@pytest.mark.parametrize(
    "cells",
    [{"copies": 1000}, {"icons": []}, {"icons": [7]}, {"name": "a\x1b[2J"}, {"type": "joker"}],
)
def test_a_deck_from_elsewhere_is_held_to_what_a_table_could_give(cells):
    with pytest.raises(BadDeck):
        check_deck(changed(**cells))
