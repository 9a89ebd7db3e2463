"""What is ambiguous or cannot be played is refused, with its place and what to do."""

import pytest

from nopcore.decks.builtin import builtin_deck
from nopcore.decks.read import BadDeck, read_deck
from nopcore.games import GAMES
from tests.nopcore.decks.tables import as_text, cards, edited, faults, rows_of

NOP_HEADER = ["type", "name", "icons", "points", "copies"]
PRODUCTION, PROJECT = 2, 36
CHARACTER, WEAPON, LEGEND = 2, 12, 54


@pytest.mark.parametrize(
    ("game", "row", "column", "text", "words"),
    [
        ("nop", PRODUCTION, "type", "prodution", "Did you mean 'production'?"),
        ("nop", PRODUCTION, "type", "", "Choose from: project, production."),
        ("nop", PRODUCTION, "name", "", "Give the card a name."),
        ("nop", PRODUCTION, "name_it", "x" * 41, "too long. Shorten it to 40 characters."),
        ("nop", PRODUCTION, "icons", "ogeto", "Did you mean 'oggetto'?"),
        ("nop", PRODUCTION, "icons", "zzz", "Choose from: object, situation"),
        ("nop", PRODUCTION, "icons", "", "This is empty."),
        ("nop", PRODUCTION, "icons", "problem object", "stands alone"),
        ("nop", PRODUCTION, "icons", "object object object", "one or two icons, not 3"),
        ("nop", PRODUCTION, "icons", "star", "Only a Project has stars"),
        ("nop", PRODUCTION, "points", "2", "Only a Project has points"),
        *(
            ("nop", PRODUCTION, "copies", text, "whole number from 1 to 1000")
            for text in ("0", "-1", "2.5", "1.000", "1,000", "1001", "two", "nan", "9" * 5000)
        ),
        ("nop", PROJECT, "points", "", "needs points"),
        ("nop", PROJECT, "points", "31", "whole number"),
        ("nop", PROJECT, "icons", "problem problem", "one problem slot at most"),
        ("nop", PROJECT, "icons", "*" * 11, "11 icons, and the most is 10"),
        ("vaticano", CHARACTER, "side", "gaurds", "Did you mean 'guards'?"),
        ("vaticano", CHARACTER, "side", "", "Choose from: guards, shadows."),
        ("vaticano", CHARACTER, "name", "", "Give the character a name."),
        ("vaticano", CHARACTER, "defence", "", "needs an attack and a defence"),
        ("vaticano", WEAPON, "attack", "Sward", "no attack 'Sward'. Did you mean 'Sword'?"),
        ("vaticano", WEAPON, "defence", "Quiz", "no defence 'Quiz'. Add a legend row"),
        ("vaticano", LEGEND, "attack", "", "needs an attack and a defence"),
        ("vaticano", LEGEND, "type", "legnd", "Did you mean 'legend'?"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_one_bad_cell_gives_one_fault_with_its_row_and_column(game, row, column, text, words):
    (fault,) = faults(edited(game, (row, column, text)))
    assert fault.startswith(f"Row {row}, column {column}: ")
    assert words in fault


def test_all_faults_come_at_once_in_rows_as_a_spreadsheet_counts_them():
    edits = (
        (40, "points", "x"),
        (3, "icons", "problem+object"),
        (3, "copies", "?"),
        (9, "type", "?"),
    )
    with pytest.raises(BadDeck) as refusal:
        read_deck(as_text([["Two\nlines"], [], *edited("nop", *edits)]), "mine.csv")
    title, *lines = str(refusal.value).splitlines()
    assert title == "The deck mine.csv cannot be used."
    assert [line.split(":")[0].strip() for line in lines] == [
        "Row 5, column copies",
        "Row 5, column icons",
        "Row 11, column type",
        "Row 42, column points",
    ]


@pytest.mark.parametrize(
    ("column", "heading", "fault"),
    [
        ("icons", "x", "Row 1: The header has no column 'icons'. Add it."),
        ("icons", "ikons", "Row 1, column 'ikons': There is no such column. Did you mean 'icons'?"),
        (
            "copies",
            "copis",
            "Row 1, column 'copis': There is no such column. Did you mean 'copies'?",
        ),
        (
            "name_it",
            "Nome",
            "Row 1, column name: 'name' and 'Nome' are the same column. Rename one.",
        ),
    ],
)
def test_a_heading_that_is_missing_misspelled_or_doubled_is_refused(column, heading, fault):
    assert faults(edited("nop", (1, column, heading))) == [fault]


def test_an_unquoted_comma_is_not_allowed_to_shift_a_row():
    (fault,) = faults(as_text(rows_of("nop")).replace(b"Teaser,situation star,1", b"Teaser,*,1,5"))
    assert fault.startswith("Row 37: It has more cells than the header.")


def test_too_many_cards_are_refused():
    assert len(cards(edited("nop", (2, "copies", "873")))) == 64
    assert faults(edited("nop", (2, "copies", "874"))) == [
        "It has 1001 cards, and the most is 1000. Remove some."
    ]


def nop_deck(projects=6, production=6, slots="star", icons="object"):
    return [
        NOP_HEADER,
        ["project", "A", slots, 1, projects],
        ["production", "B", icons, "", production],
    ]


@pytest.mark.parametrize(
    ("projects", "production", "seats"), [(6, 99, 2), (99, 11, 3), (99, 99, 6)]
)
def test_a_nop_deck_seats_one_player_for_three_cards_of_each_kind(projects, production, seats):
    deck = read_deck(as_text(nop_deck(projects, production)), "small.csv")
    assert GAMES["nop"].most_seats(deck) == seats


def test_too_few_cards_are_refused():
    assert faults(nop_deck(5, 5)) == [
        "Too few Projects: it has 5, and two players need 6.",
        "Too few Production cards: it has 5, and two players need 6.",
    ]
    rows = rows_of("vaticano")
    assert faults(rows[:1] + rows[7:11] + rows[18:]) == [
        "Too few character cards: the guards have 4, and need 5.",
        "Too few weapon cards: the guards have 9, and need 10.",
    ]


@pytest.mark.parametrize(
    ("slots", "icons", "lacking"),
    [
        ("object situation", "object", "1 situation"),
        ("problem *", "object", "1 problem"),
        ("problem *", "problem", "1 star"),
        ("object object ******", "object", "2 star"),
    ],
)
def test_a_project_that_no_cards_can_finish_is_refused(slots, icons, lacking):
    (fault,) = faults(nop_deck(slots=slots, icons=icons))
    assert fault.startswith("Row 2, column icons: No cards can finish")
    assert fault.endswith(f"to fill {lacking}.")


def test_both_icons_of_a_card_count_toward_finishing_a_project():
    assert len(cards(nop_deck(slots="*" * 10, icons="object situation"))) == 2


def test_a_weapon_may_be_written_in_any_case_or_in_italian():
    rows = edited("vaticano", (WEAPON, "attack", "sWORD"), (WEAPON, "defence", "spada"))
    assert cards(rows) == builtin_deck("vaticano").cards


def test_an_italian_word_for_two_weapons_is_ambiguous():
    rows = edited("vaticano", (WEAPON, "attack", "Spada"), (LEGEND + 1, "attack_it", "Spada"))
    assert "could be Pistol or Sword" in faults(rows)[0]


def test_a_weapon_card_may_lack_its_name_and_one_use_but_not_both_uses():
    blank = [(WEAPON + 1, column, "") for column in ("name", "name_it", "attack", "defence")]
    names = [cards(edited("vaticano", *blank[:count]))[WEAPON - 1] for count in (2, 3)]
    assert [(card["name"], card["name_it"]) for card in names] == [
        ("Sword + Helmet", "Spada + Elmo"),
        ("Helmet", "Elmo"),
    ]
    assert "an attack, a defence, or both" in faults(edited("vaticano", *blank))[0]


def test_a_legend_must_be_there_and_fit_the_screen():
    rows = rows_of("vaticano")
    assert faults(rows[: LEGEND - 1])[0].startswith("It has no Legend.")
    assert faults(rows + rows[-1:] * 17) == ["The Legend has 25 rows, and the most is 24."]


def test_two_characters_who_could_never_put_each_other_out_are_refused():
    rows = [["type", "side", "name", "attack", "defence", "copies"]]
    rows += [["legend", "", "", "Rock", "Paper"], ["legend", "", "", "Fire", "Water"]]
    for side in ("guards", "shadows"):
        rows += [["character", side, side, "Rock", "Paper", 5]]
        rows += [["weapon", side, "", "Fire", "Water", 10]]
    (fault,) = faults(rows)
    assert "'guards' and 'shadows' (row 6) stop each other whatever they hold" in fault
    assert len(cards([*rows, ["weapon", "guards", "", "Rock"]])) == 7
