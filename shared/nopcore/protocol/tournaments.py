"""Tournaments: what organisers and entrants ask, and what they are told."""

from enum import StrEnum

import msgspec

from nopcore.options import Value
from nopcore.protocol.message import Message

MOST_ENTRANTS = 64
MOST_ROUNDS = 130
TOURNAMENT_NAME_CHARS = 22
"""It leaves room for a round and a number in the name of a table."""
WAIT_SECONDS = 300


class TournamentFormat(StrEnum):
    """How a tournament is paired. The values are public, and travel as plain text."""

    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    LEAGUE = "league"


class TournamentStage(StrEnum):
    """How far a tournament has come. The values are public, and travel as plain text."""

    OPEN = "open"
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"


class CreateTournament(Message, frozen=True, tag="create-tournament"):
    """Open a tournament for entries."""

    name: str
    """Its name, which no other tournament has."""
    game: str
    """The game that is played."""
    format: str
    """`round-robin`, `swiss`, `knockout` or `league`."""
    rounds: int | None = None
    """How many rounds are played. By default, as many as the entrants need."""
    seats: int | None = None
    """The size of table to aim for, in a game that has several."""
    wait: int = WAIT_SECONDS
    """The seconds for which a table waits for its players."""
    options: dict[str, str] = msgspec.field(default_factory=dict)
    """The options of every table, as they are typed."""


class StartTournament(Message, frozen=True, tag="start-tournament"):
    """Seed the entrants, and call the first round."""

    name: str
    """The tournament."""


class PauseTournament(Message, frozen=True, tag="pause-tournament"):
    """Call nobody new and let nobody forfeit, or go on again."""

    name: str
    """The tournament."""
    paused: bool
    """False goes on."""


class EndTournament(Message, frozen=True, tag="end-tournament"):
    """Finish a tournament now, with its standings as they are."""

    name: str
    """The tournament."""


class DeleteTournament(Message, frozen=True, tag="delete-tournament"):
    """Forget a tournament that has not started, or has finished. Its matches stay."""

    name: str
    """The tournament."""


class SetEntrant(Message, frozen=True, tag="set-entrant"):
    """Enter a player, or withdraw one, as the organiser."""

    name: str
    """The tournament."""
    player: str
    """The player's name."""
    entered: bool
    """False withdraws them, and they cannot enter again by themselves."""


class SetResult(Message, frozen=True, tag="set-result"):
    """Give or correct the result of one table."""

    name: str
    """The tournament."""
    round: int
    """The round, from 1."""
    order: tuple[str, ...]
    """Players of one table, the best first. Those who are left out share the last place."""
    tied: bool = False
    """Those who are named share the first place."""


class ReplayFixture(Message, frozen=True, tag="replay-fixture"):
    """Take back the result of one table, so that its players are called again."""

    name: str
    """The tournament."""
    round: int
    """The round, from 1."""
    player: str
    """Any player of that table."""


class AskTournaments(Message, frozen=True, tag="ask-tournaments"):
    """Ask once, as an admin, for the `tournaments`, or for one `tournament`."""

    name: str = ""
    """The tournament to report on, if any."""


class FollowTournaments(Message, frozen=True, tag="follow-tournaments"):
    """Be sent `tournaments` and `entries` whenever they change, wherever this connection is."""

    name: str = ""
    """A tournament to be sent in full too, as `tournament`, in place of the last one."""


class EnterTournament(Message, frozen=True, tag="enter-tournament"):
    """Enter a tournament, unless already in it. The answer is `entries`, now and as they change."""

    name: str
    """The tournament."""
    ready: bool = False
    """This connection waits for its next match. A league's begins when all its players do."""


class LeaveTournament(Message, frozen=True, tag="leave-tournament"):
    """Withdraw from a tournament. A match in play still counts."""

    name: str
    """The tournament."""


class TournamentListing(msgspec.Struct, frozen=True):
    """One tournament as the lobby lists it."""

    name: str
    """Its name."""
    game: str
    """The game that is played."""
    format: str
    """`round-robin`, `swiss`, `knockout` or `league`."""
    stage: str
    """`open`, `running`, `paused` or `finished`."""
    entrants: int
    """How many are in it, less those who have withdrawn."""
    round: int
    """How many rounds have been paired."""
    rounds: int
    """How many there will be, or 0 if that is not known."""
    admits: bool
    """Whether a newcomer may enter now."""
    winner: str
    """Who has won it, if it is finished and anything was played."""
    leader: str
    """Who has the most points, if it is being played and one entrant has."""
    wait: int
    """The seconds for which a table waits for its players."""


class Tournaments(Message, frozen=True, tag="tournaments"):
    """The server's tournaments."""

    tournaments: tuple[TournamentListing, ...]
    """Those that are not finished and then the latest of the rest, each the newest first."""


class Entry(msgspec.Struct, frozen=True):
    """Where one player stands in one tournament."""

    tournament: str
    """Its name."""
    player: str
    """This player's name in its standings."""
    withdrawn: bool = False
    """They have withdrawn, or been withdrawn."""
    done: bool = False
    """They have no more matches in it."""
    table: str = ""
    """The table that keeps a seat for them now. `join` takes it."""
    round: int = 0
    """That table's round."""
    opponents: tuple[str, ...] = ()
    """The others at that table; or in a league, those of a match for which all are here."""
    ready: tuple[str, ...] = ()
    """Which of a league's `opponents` are waiting for that match."""


class Entries(Message, frozen=True, tag="entries"):
    """This player's own part in the tournaments."""

    entries: tuple[Entry, ...]
    """One for each listed tournament that they have entered."""


class EntrantStanding(msgspec.Struct, frozen=True):
    """One line of a tournament's standings."""

    name: str
    """The entrant."""
    points: float
    """From matches, forfeits and byes."""
    played: int
    """Matches with a result, but for byes and forfeits."""
    wins: int
    """How many of those they won."""
    byes: int
    """Rounds in which they had no table."""
    missed: int
    """Matches that they forfeited."""
    tie_break: float
    """Buchholz in a Swiss, Sonneborn-Berger in a round robin or a league, and else 0."""
    seed: int
    """From 1: by rating at the start, and then by order of entry."""
    withdrawn: bool
    """They have withdrawn, or been withdrawn."""


class FixtureInfo(msgspec.Struct, frozen=True, omit_defaults=True):
    """One table of one round. With one player it is a bye."""

    players: tuple[str, ...]
    """Who was paired."""
    places: tuple[int, ...] = ()
    """Each one's place, from 1, once there is a result."""
    points: tuple[float, ...] = ()
    """What each one got for it."""
    absent: tuple[str, ...] = ()
    """Who forfeited."""
    through: tuple[str, ...] = ()
    """In a knockout, who goes on from it."""
    table: str = ""
    """Its table, while that is open."""
    match: int = 0
    """The number of its match, once that has begun."""
    corrected: bool = False
    """An organiser gave the result."""


class TournamentReport(Message, frozen=True, tag="tournament"):
    """All of one tournament."""

    listing: TournamentListing
    """Its name, game, format and stage."""
    options: dict[str, Value]
    """The options of its tables."""
    in_pairs: bool
    """Every table seats two, and a win is worth 1 point. Else a first place is worth 12."""
    standings: tuple[EntrantStanding, ...]
    """The best first."""
    rounds: tuple[tuple[FixtureInfo, ...], ...]
    """The tables of each round that has been paired."""


TournamentRequest = (
    CreateTournament
    | StartTournament
    | PauseTournament
    | EndTournament
    | DeleteTournament
    | SetEntrant
    | SetResult
    | ReplayFixture
    | AskTournaments
    | FollowTournaments
    | EnterTournament
    | LeaveTournament
)
TournamentNotice = Tournaments | Entries | TournamentReport
