import pytest

from nopcore.games import GAMES
from nopcore.options import TABLE_OPTIONS, BadOption, settle, spell, split_pairs

KNOWN = (*GAMES["nop"].options, *TABLE_OPTIONS)


def read(*pairs):
    return settle(KNOWN, split_pairs(pairs))


@pytest.mark.parametrize(
    ("pair", "name", "value"),
    [
        ("target=3", "target", 3),
        (" Target = 30 ", "target", 30),
        ("second_project=ON", "second-project", True),
        ("hints=off", "hints", False),
        ("pace=0,5", "pace", 0.5),
        ("level=Hard", "level", "hard"),
        ("deck=Film = Night", "deck", "Film = Night"),
    ],
)
def test_an_option_is_read_as_typed_and_the_rest_keep_their_defaults(pair, name, value):
    assert read(pair) == {option.name: option.default for option in KNOWN} | {name: value}
    assert type(read(pair)[name]) is type(value)


@pytest.mark.parametrize(
    ("pair", "words"),
    [
        *((f"target={text}", "whole number from 3 to 30") for text in ("2", "31", "5.5", "x", "")),
        *((f"pace={text}", "a number from 0 to 30") for text in ("-1", "nan", "inf")),
        ("hints=yes", "Choose from: on, off"),
        ("level=\x1bexpert", "cannot be 'expert'"),
        ("traget=5", "Did you mean target"),
        ("zzz=5", "Choose from: target, second-project"),
        ("target", "NAME=VALUE"),
    ],
)
def test_a_bad_option_is_refused_with_what_would_do(pair, words):
    with pytest.raises(BadOption, match=words):
        read(pair)


@pytest.mark.parametrize("game", GAMES.values())
def test_every_default_reads_back_from_its_spelling(game):
    for option in (*game.options, *TABLE_OPTIONS):
        assert option.parse(spell(option.default)) == option.default
