import hashlib
import json
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from nopcore.errors import Malformed, NopError
from nopcore.games import GAMES
from nopcore.record import (
    MAX_BYTES,
    Party,
    Unfair,
    dump_record,
    load_record,
    outcome,
    pledge_of,
    replay,
    seed_of,
    verify,
)
from tests.nopcore.records import SECRET, SHARES, honest_record

RECORD = honest_record()
MOVES, TERMS = RECORD.transcript.moves, RECORD.transcript.terms
OTHER = "cc" * 32


def told(**changes):
    return replace(RECORD, transcript=replace(RECORD.transcript, **changes))


def agreed(**changes):
    return told(terms=replace(TERMS, **changes))


def first_card(**cells):
    return replace(RECORD.deck, cards=(RECORD.deck.cards[0] | cells, *RECORD.deck.cards[1:]))


@pytest.mark.parametrize("game", GAMES)
def test_an_honest_record_replays_move_by_move_to_its_result(game):
    record = honest_record(game)
    moves = len(record.transcript.moves)
    assert [len(match.moves) for match in replay(record)] == list(range(moves + 1))
    match = verify(record)
    assert match.game.winners(match.public) == record.transcript.winners


def test_pledges_and_the_seed_are_plain_sha_256():
    assert pledge_of(SECRET) == hashlib.sha256(b"nop pledge" + b"\x5e" * 32).hexdigest()
    mixed = b"nop seed" + b"\x5e" * 32 + b"\xa1" * 32 + b"\xb2" * 32
    assert seed_of(SECRET, (SHARES[0], None, SHARES[1])) == hashlib.sha256(mixed).digest()


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (told(secret=OTHER), "server's secret"),
        (told(shares=(SHARES[0], OTHER)), "Zoë's share"),
        (told(shares=(None, SHARES[1])), "Anna's share"),
        (told(shares=SHARES[:1]), "one share for each seat"),
        (agreed(seats=(Party("\x1bBot"), TERMS.seats[1])), "^Bot's share"),
        (told(secret=OTHER, terms=replace(TERMS, pledge=pledge_of(OTHER))), "is illegal"),
        (replace(RECORD, deck=first_card(name="Other")), "deck is not the one"),
        (replace(RECORD, deck=replace(RECORD.deck, game="vaticano")), "deck is not the one"),
        (told(moves=(*MOVES[:5], (MOVES[5][0], [1, 999, 999]))), "Move 6 is illegal. That card"),
        (told(moves=((9, [0]),)), "Move 1 is illegal. It is not that seat's turn"),
        (told(moves=((0, "pass"),)), "Move 1 is illegal. That is not a move"),
        (told(moves=(*MOVES, MOVES[-1])), f"Move {len(MOVES) + 1} is illegal"),
        (told(moves=MOVES[:-1]), "result does not follow"),
        (told(moves=MOVES[:-1], winners=()), "result does not follow"),
        (told(winners=(0, 1)), "result does not follow"),
        (told(resigned=(7,)), "result does not follow"),
    ],
)
def test_a_record_that_was_tampered_with_is_unfair(record, words):
    with pytest.raises(Unfair, match=words):
        verify(record)


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (agreed(game="chess"), "no game 'chess'"),
        (agreed(rules=99), "version 99"),
        (agreed(seats=TERMS.seats * 4), "cannot seat 8"),
        (agreed(options={"target": 10**9}), "from 3 to 30"),
        (agreed(options={"finish-round": "off"}), "finish-round is damaged"),
        (replace(agreed(deck=first_card(icons=[]).digest), deck=first_card(icons=[])), "Row 2"),
    ],
)
def test_terms_that_no_table_could_have_are_refused(record, words):
    with pytest.raises(NopError, match=words):
        verify(record)


def test_a_match_that_ended_by_resigning_is_verified():
    assert len(verify(told(moves=MOVES[:9], resigned=(0,), winners=(1,))).moves) == 9


@pytest.mark.parametrize(
    ("people", "by_the_rules", "resigned", "winners"),
    [
        ("PPP", (), (), ()),
        ("PPP", (), (0,), ()),
        ("PPP", (), (0, 2), (1,)),
        ("PBB", (), (0,), (2,)),
        ("PPP", (0,), (0,), (2,)),
        ("PPP", (1,), (0,), (1,)),
    ],
)
def test_a_seat_that_resigned_cannot_win(people, by_the_rules, resigned, winners):
    game = SimpleNamespace(seats=3, winners=lambda _: by_the_rules, scores=lambda _: (9, 2, 5))
    seats = tuple(Party("A", OTHER if who == "P" else None) for who in people)
    assert outcome(game, None, replace(TERMS, seats=seats), resigned) == winners


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_record_survives_an_editor(encoding):
    loose = json.loads(dump_record(RECORD)) | {"comment": "a good one"}
    text = json.dumps(loose, indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    record = load_record(text.encode(encoding))
    assert (record, record.deck.digest) == (RECORD, TERMS.deck)


@pytest.mark.parametrize(
    "data",
    [b"", b"[]", b'{"format":1}', b"\xff\xfe\xfd", b"[" * 10**5, dump_record(RECORD)[:-9]],
    ids=range(6),
)
def test_other_files_are_not_records(data):
    with pytest.raises(Malformed, match="not a match record"):
        load_record(data)


def test_a_huge_file_and_a_newer_format_are_refused_as_such():
    with pytest.raises(Malformed, match="too large"):
        load_record(b" " * (MAX_BYTES + 1))
    with pytest.raises(NopError, match="newer NOP"):
        load_record(b'{"format": 2}')


def test_a_value_of_the_wrong_kind_anywhere_never_crashes():
    rng, refusals = Random(0), 0
    for _ in range(150):
        part = whole = json.loads(dump_record(RECORD))
        while True:
            place = rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
            if not isinstance(part[place], (dict, list)) or not part[place] or rng.random() < 0.2:
                break
            part = part[place]
        part[place] = rng.choice([None, -1, 1.5, 10**30, "", "\ud800", [], [[]], {}, True])
        try:
            verify(load_record(json.dumps(whole).encode()))
        except NopError:
            refusals += 1
    assert refusals > 100
