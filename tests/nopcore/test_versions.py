"""A game's old rules stay beside its new ones, and each match is judged by its own."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest
from msgspec.structs import replace

from nopcore.decks.builtin import builtin_deck
from nopcore.decks.read import BadDeck, read_deck
from nopcore.errors import ErrorCode, NopError
from nopcore.games import GAMES, find_game, register
from nopcore.games.nop.game import Nop
from nopcore.match import Match
from nopcore.options import BadOption
from nopcore.protocol.requests import Setup
from nopcore.protocol.setups import table_options
from nopcore.record import Unfair, game_of, load_record, verify
from tests.nopcore.decks.tables import as_text, rows_of
from tests.nopcore.records import honest_record
from tests.nopcore.second_version import SecondNop, second_version, second_version_registered

__all__ = ["second_version"]

RELEASED = Path(__file__).parents[1] / "released" / "1.0.0" / "client" / "records"


def released(game):
    (path,) = RELEASED.glob(f"*-{game}-*.json")
    return load_record(path.read_bytes())


def with_terms(record, **changes):
    terms = replace(record.transcript.terms, **changes)
    return replace(record, transcript=replace(record.transcript, terms=terms))


def test_the_newest_version_is_the_default_whatever_the_order_of_registering(second_version):
    register(Nop)
    assert list(GAMES) == ["nop", "vaticano"]
    assert GAMES["nop"] is find_game("nop") is find_game("nop", 2) is SecondNop
    assert find_game("nop", 1) is Nop


def test_new_rules_that_forget_to_raise_the_version_cannot_replace_the_old():
    with pytest.raises(ValueError, match="already a version 1 of nop"):
        register(type("Forgetful", (Nop,), {}))
    assert GAMES["nop"] is find_game("nop", 1) is Nop


@pytest.mark.parametrize("game", ["nop", "vaticano"])
def test_released_records_still_verify(game, second_version):
    record = released(game)
    match = verify(record)
    assert (match.game.version, len(match.moves)) == (1, len(record.transcript.moves))


def test_a_new_match_has_the_new_rules_options_and_columns(second_version):
    record = honest_record()
    assert record.transcript.terms.rules == 2
    assert type(verify(record).game) is SecondNop
    assert "artist" in record.deck.cards[0]
    assert table_options(Setup("nop"))["head-start"] == 1


def test_the_same_moves_fail_under_the_other_version(second_version):
    for record, other in ((released("nop"), 2), (honest_record(), 1)):
        with pytest.raises(Unfair, match="Move 1 is illegal"):
            verify(with_terms(record, rules=other))


def test_options_are_judged_by_the_version_in_the_terms():
    to_ten_points = honest_record()
    with second_version_registered():
        assert verify(to_ten_points).game.values["target"] == 10
        with pytest.raises(BadOption, match="from 3 to 8"):
            verify(with_terms(to_ten_points, rules=2))


def test_a_deck_is_judged_by_the_version_in_the_terms():
    rows = rows_of("nop")
    rows[-1][rows[0].index("points")] = "20"
    record = honest_record(deck=read_deck(as_text(rows), "big.csv"))
    with second_version_registered():
        assert max(verify(record).game.rules.points) == 20
        with pytest.raises(BadDeck, match="from 0 to 9, not '20'"):
            verify(with_terms(record, rules=2))


def test_a_version_that_this_program_lacks_is_named_with_those_that_it_has():
    with second_version_registered():
        record = honest_record()
        with pytest.raises(NopError, match=r"version 3 of the rules, and this program has 1, 2\."):
            game_of(with_terms(record, rules=3).transcript.terms, record.deck)
    with pytest.raises(NopError, match=r"version 2 of the rules, and this program has 1\.") as info:
        verify(record)
    assert info.value.code is ErrorCode.VERSION


def test_a_game_keeps_its_version_in_a_worker_process(second_version):
    games = [kind(builtin_deck("nop"), {}, 2) for kind in (Nop, SecondNop)]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        dealt = [pool.submit(game.start, b"seed").result()[0] for game in games]
    assert dealt == [Match(game, b"seed").state for game in games]
    assert dealt[0] != dealt[1]
