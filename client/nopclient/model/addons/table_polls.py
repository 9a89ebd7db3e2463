"""What the people at a match ask of each other: a pause, an adjournment, or a seat."""

from collections.abc import Iterable, Iterator
from functools import partial

from nopclient.connection.events import Changed, ClientEvent
from nopclient.connection.view import MatchView
from nopclient.dates import day
from nopclient.games.interface import Prompt
from nopclient.i18n import _
from nopclient.model.addon import Addon, Offer
from nopclient.model.panel import Button, Panel, Part
from nopclient.model.state import VisitState
from nopclient.model.text.seats import seat_status
from nopcore.protocol.features import Feature
from nopcore.protocol.replies import SeatInfo, TableInfo, Unseated
from nopcore.protocol.requests import Leave
from nopcore.protocol.table import (
    ADJOURN,
    ADJOURNED_DAYS,
    PAUSE,
    PLAY_ON,
    TAKE_SEAT,
    AskTable,
    PauseInfo,
    PollFailed,
    PollInfo,
    Vote,
)
from nopcore.text import N_

_ASKS = {
    PAUSE: N_("{name} asks for a pause."),
    ADJOURN: N_("{name} asks to finish the match another day."),
    PLAY_ON: N_("{name} wants to play on."),
    TAKE_SEAT: N_("{name} asks for the seat of {holder}. The match would be unrated."),
}
_WAITS = {
    PAUSE: N_("Pause: waiting for {names}."),
    ADJOURN: N_("Adjourning: waiting for {names}."),
    PLAY_ON: N_("Playing on: waiting for {names}."),
    TAKE_SEAT: N_("A seat for {name}: waiting for {names}."),
}


class TablePollsAddon(Addon):
    """Shows a match's poll and its pause as offers, and puts what can be asked in the More menu."""

    def __init__(self, state: VisitState) -> None:
        self._state = state
        self._latest: Changed | None = None
        self._only_watching = 0
        """The match in which this player does not want to be offered a seat."""

    def hear(self, event: ClientEvent) -> None:
        match event:
            case Changed():
                if self._latest is not None and self._latest.view.seat is not None:
                    self._only_watching = self._latest.match
                self._latest = event
            case Unseated():
                self._latest = None
            case PollFailed(_question, refuser):
                said = (
                    _("{name} said no.", name=refuser) if refuser else _("Not everyone answered.")
                )
                self._state.chat.note(said)

    def menu(self) -> Iterable[Button]:
        view, table = self._view, self._state.table
        if view is None or table is None:
            return
        if view.seat is None:
            if self.seats_on_offer():
                yield Button("take-seat", _("Take over a seat"), self._choose_seat)
            return
        # A player's question displaces only a spectator's.
        if table.poll is not None and table.poll.question != TAKE_SEAT:
            return
        solo = self._state.solo
        # Bots wait for a solo player anyway, unless there is a clock.
        if table.pause is None and (not solo or table.options.get("clock")):
            about = _("Clocks and bots stop, if nobody objects.")
            yield Button("pause", _("Ask for a pause"), partial(self.ask, PAUSE), about)
        if not (solo or (table.pause and table.pause.until)):
            about = _("The match is kept for {days} days, if all agree.", days=ADJOURNED_DAYS)
            yield Button("adjourn", _("Finish another day"), partial(self.ask, ADJOURN), about)

    def offers(self) -> Iterable[Offer]:
        view, table, latest = self._view, self._state.table, self._latest
        if view is None or table is None or latest is None:
            return
        if table.poll is not None and table.poll.question in _ASKS:
            yield self._poll_offer(table.poll, table, view)
        elif table.pause is not None:
            yield self._pause_offer(table.pause, view)
        elif latest.match != self._only_watching and view.seat is None:
            yield from self._seat_offer()

    def ask(self, question: str, seat: int | None = None) -> None:
        if self._latest is not None:
            self._state.send(AskTable(self._latest.match, question, seat))

    def seats_on_offer(self) -> dict[int, SeatInfo]:
        """The seats that a spectator may ask for.

        The server checks who has been away long enough.
        """
        table = self._state.table
        if table is None or self._view is None or table.tournament:
            return {}
        if (table.pause and table.pause.until) or self._has_seat(table):
            return {}
        return {n: s for n, s in enumerate(table.seats) if s.bot or s.away or s.resigned}

    @property
    def _view(self) -> MatchView | None:
        """The view of the running match; None if there is none, or the server has no polls."""
        table, latest = self._state.table, self._latest
        if table is None or table.phase != "playing" or latest is None or latest.view.winners:
            return None
        return latest.view if self._state.server_has(Feature.TABLE_TOOLS) else None

    def _has_seat(self, table: TableInfo) -> bool:
        return any(seat.name == self._state.me and not seat.resigned for seat in table.seats)

    def _poll_offer(self, poll: PollInfo, table: TableInfo, view: MatchView) -> Offer:
        names = dict(enumerate(seat.name for seat in table.seats))
        yes, no = (partial(self._state.send, Vote(poll.id, agrees)) for agrees in (True, False))
        if view.seat not in poll.awaited:
            awaited = ", ".join(names.get(seat, "") for seat in poll.awaited)
            text = _(_WAITS[poll.question], name=poll.asker, names=awaited)
            withdraw, mine = Button("withdraw", _("Never mind"), no), poll.asker == self._state.me
            return Offer(f"poll {poll.id} open", text, [withdraw] if mine else [])
        holder = "" if poll.seat is None else names.get(poll.seat, "")
        text = _(_ASKS[poll.question], name=poll.asker, holder=holder)
        answers = [Button("yes", _("Agree"), yes), Button("no", _("Refuse"), no)]
        if poll.question == PLAY_ON and not (table.pause and table.pause.until):
            text += " " + _("Play starts again within {seconds} s.", seconds=poll.seconds)
            answers = [Button("yes", _("Ready"), yes)]
        return Offer(f"poll {poll.id}", text, answers, urgent=True)

    def _pause_offer(self, pause: PauseInfo, view: MatchView) -> Offer:
        play_on = Button("play-on", _("Play on"), partial(self.ask, PLAY_ON))
        answers = [play_on] if view.playing else []
        if not pause.until:
            return Offer("paused", _("Paused, as {name} asked.", name=pause.asker), answers)
        leave = Button("leave", _("Leave"), partial(self._state.send, Leave()))
        text = _("Adjourned: it is kept until {day}.", day=day(pause.until))
        return Offer("adjourned", text, [*answers, leave] if answers else [])

    def _seat_offer(self) -> Iterator[Offer]:
        if any(seat.bot or seat.stand_in for seat in self.seats_on_offer().values()):
            ask = Button("ask", _("Take over a seat"), self._choose_seat)
            watch = Button("watch", _("Just watch"), self._just_watch)
            yield Offer("vacancy", _("You could play in a bot's place."), [ask, watch])

    def _just_watch(self) -> None:
        self._only_watching = self._latest.match if self._latest else 0

    def _choose_seat(self) -> None:
        self._state.panels.open(SeatPanel(self._state, self))


class SeatPanel(Panel):
    """The seats that a spectator may ask for."""

    def __init__(self, state: VisitState, polls: TablePollsAddon) -> None:
        self._state, self._polls = state, polls

    def title(self) -> str:
        return _("Take over a seat")

    def parts(self) -> Iterable[Part]:
        if not (seats := self._polls.seats_on_offer()):
            yield Prompt(_("No seat can be taken over now."), "quiet")
            return
        yield Prompt(_("You get its cards and its score, if the players agree."))
        yield Prompt(_("The match is then not rated."), "quiet")
        for number, seat in seats.items():
            yield Button(f"seat {number}", seat.name, partial(self._ask, number), seat_status(seat))

    def _ask(self, number: int) -> None:
        self._state.panels.close_panels()
        self._polls.ask(TAKE_SEAT, number)
