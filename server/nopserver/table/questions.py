"""What a table can be asked during a match: to pause, to adjourn, to play on, and for a seat."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.table import ADJOURN, PAUSE, PLAY_ON, TAKE_SEAT, PauseInfo
from nopcore.text import N_, clean, fold
from nopserver.delivery.roster import Connection
from nopserver.limits import Limits
from nopserver.log import log
from nopserver.table import unseat_reasons
from nopserver.table.live_match import LiveMatch
from nopserver.table.polls import Poll
from nopserver.table.seating import Seat
from nopserver.table.table import Table

PAUSE_SECONDS = 20
POLL_SECONDS = 60


@dataclass(frozen=True)
class Questions:
    """Makes the poll for each question: who may ask it and when, and what follows from a yes."""

    _limits: Limits
    _wall_time: Callable[[], float]
    _adjourned_count: Callable[[], int]
    _current_key: Callable[[str], str]
    """Follows a player's id through any linking of devices."""
    _is_banned: Callable[[str], bool]

    def poll(
        self, table: Table, live: LiveMatch, asker: Connection, question: str, seat: int | None
    ) -> Poll | None:
        """None if the table is already as it is asked to be."""
        if question == TAKE_SEAT:
            return self._take_seat(table, live, asker, seat)
        if question not in (PAUSE, ADJOURN, PLAY_ON):
            raise NopError(
                N_("This server knows no request '{name}'."),
                code=ErrorCode.MALFORMED,
                name=clean(question)[:40],
            )
        ask, seated = partial(Poll, question, asker), partial(_check_seated, table, asker)
        seated()
        agreed: set[Seat] = set()
        if question == PAUSE and live.pause is None:
            pause = partial(_set_pause, table, live, PauseInfo(str(asker)))
            # It stands though its asker goes, as they may well have to.
            return ask(PAUSE_SECONDS, lambda: None, pause, silence_agrees=True)
        if question == ADJOURN and not table.adjourned:
            until = int(self._wall_time() + self._limits.adjourned_seconds)
            adjourn = partial(_set_pause, table, live, PauseInfo(str(asker), until))
            check = partial(self._check_adjourning, table, agreed)
            return ask(POLL_SECONDS, check, adjourn, agreed=agreed)
        if question != PLAY_ON or live.pause is None:
            return None
        play_on = partial(_set_pause, table, live, None)
        if table.adjourned:
            return ask(POLL_SECONDS, partial(self._check_playing_on, table), play_on)
        return ask(POLL_SECONDS, seated, play_on, silence_agrees=True, veto=False)

    def _check_adjourning(self, table: Table, agreed: Collection[Seat]) -> None:
        _check_quorum(table.seating.people, agreed)
        if self._adjourned_count() >= self._limits.adjourned:
            raise NopError(
                N_("The server has no room for another adjourned match. You can still pause."),
                code=ErrorCode.LIMIT,
            )

    def _check_playing_on(self, table: Table) -> None:
        """Whoever is banned cannot come back, so is not waited for."""
        people = table.seating.people
        _check_quorum([s for s in people if s.player and not self._is_banned(s.player.key)], ())

    def _take_seat(
        self, table: Table, live: LiveMatch, asker: Connection, number: int | None
    ) -> Poll | None:
        if number is None or not 0 <= number < len(table.seating.seats):
            raise NopError(N_("This table has no such seat."), code=ErrorCode.SEAT)
        if table.seating.number_at(asker) == number:
            return None
        check = partial(self._check_takeover, table, live, asker, number)
        hand_over = partial(_hand_over, table, live, number, asker)
        return Poll(TAKE_SEAT, asker, POLL_SECONDS, check, hand_over, number)

    def _check_takeover(
        self, table: Table, live: LiveMatch, asker: Connection, number: int
    ) -> None:
        seating, player = table.seating, asker.require_player()
        seat, refusal = seating.seats[number], ""
        held = {place for place, key in live.holders if self._current_key(key) == player.key}
        # A new key is free, so a name counts too. Clients also know their seat by its name.
        names = [*enumerate(party.name for party in live.terms.seats)]
        names += [(handover.seat, handover.name) for handover, _ in live.handovers]
        held |= {place for place, name in names if fold(name) == fold(player.name)}
        if table.settings.tournament:
            refusal = N_("A seat in a tournament cannot change hands.")
        elif table.adjourned:
            refusal = N_("No seat changes hands while the match is adjourned.")
        elif asker not in seating.watchers or seating.seat_of(player) is not None:
            refusal = N_("You have a seat at that table.")
        elif held - {number}:
            refusal = N_("You have seen another seat's cards in this match.")
        elif live.pause and seat.away and not seat.stand_in:
            refusal = N_("The seat of {name} is kept while the match is paused.")
        elif not seating.is_vacant(seat):
            gone = N_("{name} has only just gone, and may come back. Ask again in a while.")
            refusal = gone if seat.away else N_("{name} is playing that seat.")
        elif not any(other.connection for other in seating.seats):
            refusal = N_("No player is at the table to agree to that.")
        elif len(live.handovers) >= self._limits.handovers:
            refusal = N_("The seats in this match have changed hands too often.")
        elif len(player.tables) >= self._limits.tables_per_player:
            raise unseat_reasons.too_many_seats(len(player.tables))
        if refusal:
            raise NopError(refusal, code=ErrorCode.SEAT, name=seat.name)


def _set_pause(table: Table, live: LiveMatch, pause: PauseInfo | None) -> None:
    live.pause = pause
    if pause is None:
        table.seating.restart_absences()
    state = "adjourned" if table.adjourned else "paused" if pause else "resumed"
    log.info("The match at '%s' was %s", table.name, state)


def _hand_over(table: Table, live: LiveMatch, number: int, taker: Connection) -> None:
    seat, player = table.seating.seats[number], taker.require_player()
    log.info("%s took the seat of %s at '%s'", player.name, seat.name, table.name)
    live.hand_over(number, player.key, player.name)
    table.seating.hand_over(seat, player.key, player.name)
    table.seating.attach(taker, seat)


def _check_seated(table: Table, asker: Connection) -> None:
    if table.seating.seat_at(asker) is None:
        raise NopError(N_("Only the players have a say in that."), code=ErrorCode.SEAT)


def _check_quorum(people: Collection[Seat], agreed: Collection[Seat]) -> None:
    """Else one player could put off a lost match, or play an adjourned one against stand-ins."""
    absent = [seat.name for seat in people if seat.away and seat not in agreed]
    if 2 * len(absent) >= len(people):
        raise NopError(
            N_("That takes more than half of the players. Wait for {names}."),
            code=ErrorCode.POLL,
            names=", ".join(absent),
        )
