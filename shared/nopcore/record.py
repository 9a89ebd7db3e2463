"""The terms of a deal, the record of a finished match, and the check that one follows the other.

The seed mixes the server's secret with a share from each person. A pledge is the hash of one of
those, and all pledges are published in the `Terms` before any share is revealed.
"""

import hashlib
import json
from collections.abc import Collection, Iterable, Iterator
from typing import Annotated, Any, NamedTuple

import msgspec

from nopcore.decks.check import check_deck
from nopcore.errors import ErrorCode, Malformed, NopError
from nopcore.games import find_game
from nopcore.games.deck import Deck
from nopcore.games.interface import AnyGame
from nopcore.match import Match
from nopcore.options import Value, spell
from nopcore.text import N_, clean

FORMAT = 1
MAX_BYTES = 4 << 20

Hex = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]
"""256 bits, in lower-case hexadecimal."""


class Unfair(NopError):
    """The error for a record that does not follow from its own terms."""

    code = ErrorCode.UNFAIR


class Party(msgspec.Struct, frozen=True):
    """The person or bot to whom a seat is dealt."""

    name: str
    """The person's or the bot's."""
    pledge: Hex | None = None
    """The hash of a person's share. A bot has nil."""

    @property
    def is_bot(self) -> bool:
        return self.pledge is None


class Terms(msgspec.Struct, frozen=True):
    """What is agreed for a match before its seed can be known."""

    match: int
    """Its number on this server."""
    table: str
    """The table's name."""
    game: str
    """The game's name."""
    rules: int
    """The version of its rules."""
    deck: Hex
    """The deck's digest."""
    options: dict[str, Value]
    """The value of every option."""
    seats: tuple[Party, ...]
    """Who plays, by seat."""
    pledge: Hex
    """The hash of the server's secret, made as a person's pledge is."""


class Holder(NamedTuple):
    """Who plays a seat now. After a handover, that is not the party that the terms name."""

    name: str
    is_bot: bool


class Handover(msgspec.Struct, frozen=True):
    """A seat changed hands. The terms stay as they were dealt, so any program can check them."""

    seat: int
    """The seat's number."""
    seq: int
    """After how many moves."""
    name: str = ""
    """Who took it. With no name, it went back to its bot."""


class Transcript(msgspec.Struct, frozen=True, omit_defaults=True):
    """A finished match."""

    terms: Terms
    """What was agreed."""
    secret: Hex
    """The server's part of the seed."""
    shares: tuple[Hex | None, ...]
    """Each seat's part of the seed. A bot has nil."""
    moves: tuple[tuple[int, Any], ...]
    """Each seat and its move, in the order that they were made."""
    resigned: tuple[int, ...]
    """The seats that gave up."""
    winners: tuple[int, ...]
    """The seats that won."""
    ended: int
    """When, in Unix seconds."""
    practice: bool = False
    """It counts for nothing: a move was undone, or it was a later try at a daily deal."""
    daily: str = ""
    """The date of the daily deal that this was, as 2027-01-31."""
    handovers: tuple[Handover, ...] = ()
    """The seats that changed hands, in order."""

    @property
    def players(self) -> tuple[Holder, ...]:
        """Who held each seat at the end."""
        return holders(self.terms, self.handovers)


class Record(msgspec.Struct, frozen=True):
    """A saved match: all that it takes to replay it offline."""

    format: int
    """The version of this format, 1."""
    transcript: Transcript
    """The match."""
    deck: Deck
    """Its cards."""


def holders(terms: Terms, handovers: Iterable[Handover]) -> tuple[Holder, ...]:
    latest = {handover.seat: handover.name for handover in handovers}
    return tuple(
        Holder(latest[seat], False) if latest.get(seat) else Holder(party.name, party.is_bot)
        for seat, party in enumerate(terms.seats)
    )


def pledge_of(share: str) -> str:
    return hashlib.sha256(b"nop pledge" + bytes.fromhex(share)).hexdigest()


def seed_of(secret: str, shares: Iterable[str | None]) -> bytes:
    mixed = secret + "".join(share for share in shares if share is not None)
    return hashlib.sha256(b"nop seed" + bytes.fromhex(mixed)).digest()


def game_of(terms: Terms, deck: Deck) -> AnyGame:
    """The rules that a match began with, in the version that its terms name."""
    kind = _agreed_rules(terms, deck)
    try:
        if kind.seat_range[0] <= len(terms.seats) <= kind.most_seats(deck):
            return kind(deck, terms.options, len(terms.seats))
    except (ValueError, OverflowError) as error:
        raise Malformed(N_("The deck or the options are damaged: {why}."), why=error) from None
    raise Malformed(N_("This deck cannot seat {seats}."), seats=len(terms.seats))


def outcome(game: AnyGame, public: Any, terms: Terms, resigned: Collection[int]) -> tuple[int, ...]:
    """The winners, or nobody while the match goes on.

    A seat that resigned cannot win. When that leaves the rules no winner, one seat, or only
    bots, the best score among the rest wins.
    """
    winners = game.winners(public)
    if not resigned:
        return winners
    rest = [seat for seat in range(game.seats) if seat not in resigned]
    if not winners and len(rest) > 1 and any(not terms.seats[seat].is_bot for seat in rest):
        return ()
    scores = game.scores(public)
    best = max((scores[seat] for seat in rest), default=0)
    leaders = [seat for seat in rest if scores[seat] == best]
    return tuple([seat for seat in winners if seat in rest] or leaders)


def replay(record: Record) -> Iterator[Match]:
    """The match after the deal and after each move, checked as it goes; one object throughout."""
    transcript, terms = record.transcript, record.transcript.terms
    check_terms(terms, record.deck)
    game = game_of(terms, record.deck)
    _check_pledges(transcript)
    _check_handovers(transcript)
    match = Match(game, seed_of(transcript.secret, transcript.shares))
    yield match
    for number, (seat, raw) in enumerate(transcript.moves, 1):
        try:
            if seat not in match.to_act:
                raise NopError(N_("It is not that seat's turn."))
            match.play(seat, game.read_move(raw))
        except NopError as error:
            raise Unfair(N_("Move {number} is illegal. {why}"), number=number, why=error) from None
        yield match
    people = {seat for seat, party in enumerate(terms.seats) if not party.is_bot}
    winners = outcome(game, match.public, terms, transcript.resigned)
    if not winners:
        raise Unfair(
            N_(
                "That match is unfinished: its record stops after move {number},"
                " so its result does not follow."
            ),
            number=len(transcript.moves),
        )
    if winners != transcript.winners or not people.issuperset(transcript.resigned):
        raise Unfair(N_("The result does not follow from the moves."))


def verify(record: Record) -> Match:
    """The match as it ended, or `Unfair` with the cause."""
    *_, match = replay(record)
    return match


def check_terms(terms: Terms, deck: Deck) -> None:
    """Raise unless a table could have had this deck and these options, by the terms' own rules.

    The rules trust their deck and options, and anyone can write a record.
    """
    kind = _agreed_rules(terms, deck)
    check_deck(deck, kind.version)
    for option in kind.options:
        value = terms.options.get(option.name, option.default)
        if option.parse(spell(value)) != value:
            raise Malformed(N_("The option {name} is damaged."), name=option.name)


def _agreed_rules(terms: Terms, deck: Deck) -> type[AnyGame]:
    kind = find_game(terms.game, terms.rules)
    if deck.game != terms.game or deck.digest != terms.deck:
        raise Unfair(N_("The deck is not the one that was agreed."))
    return kind


def _check_pledges(transcript: Transcript) -> None:
    terms = transcript.terms
    if pledge_of(transcript.secret) != terms.pledge:
        raise Unfair(N_("The server's secret does not fit the hash that it published."))
    if len(transcript.shares) != len(terms.seats):
        raise Unfair(N_("The seed does not have one share for each seat."))
    for party, share in zip(terms.seats, transcript.shares, strict=True):
        if (share and pledge_of(share)) != party.pledge:
            raise Unfair(
                N_("{name}'s share of the seed does not fit its hash."),
                name=clean(party.name[:100]),
            )


def _check_handovers(transcript: Transcript) -> None:
    seats, since = transcript.terms.seats, 0
    for handover in transcript.handovers:
        fits = 0 <= handover.seat < len(seats) and since <= handover.seq <= len(transcript.moves)
        if not fits or not (handover.name or seats[handover.seat].is_bot):
            raise Unfair(N_("A seat's change of hands does not fit the match."))
        since = handover.seq


def dump_record(record: Record) -> bytes:
    return msgspec.json.encode(record) + b"\n"


class _Versioned(msgspec.Struct):
    """A record's format number alone, which is read before the rest."""

    format: int


def load_record(data: bytes) -> Record:
    """Read a record, also one that an editor saved again in another Unicode encoding."""
    if len(data) > MAX_BYTES:
        raise Malformed(N_("That file is too large to be a match record."))
    try:
        text = data.decode(json.detect_encoding(data))
        if msgspec.json.decode(text, type=_Versioned).format > FORMAT:
            raise NopError(
                N_("That record is from a newer NOP. Upgrade to read it."), code=ErrorCode.VERSION
            )
        return msgspec.json.decode(text, type=Record)
    except (ValueError, RecursionError) as error:
        raise Malformed(
            N_("That is not a match record: {why}."), why=clean(str(error))[:200]
        ) from None
