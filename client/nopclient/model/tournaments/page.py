"""A tournament's page: where the player stands, the standings, and the rounds or the bracket."""

from collections.abc import Callable, Iterable
from functools import partial

from nopclient.connection.events import ClientEvent
from nopclient.games.interface import Prompt, Tone
from nopclient.i18n import _
from nopclient.model.panel import Button, Grid, GridColumn, Heading, Panel, Part, Row, SimplePanel
from nopclient.model.text import tournaments as text
from nopclient.model.text.options import word_options
from nopclient.model.tournaments.followed import FollowedTournaments
from nopclient.model.tournaments.organiser import OrganiserPanel
from nopcore.protocol.requests import Join
from nopcore.protocol.tournaments import (
    EnterTournament,
    Entries,
    Entry,
    FixtureInfo,
    LeaveTournament,
    StartTournament,
    TournamentFormat,
    TournamentReport,
    TournamentStage,
)

ROUNDS_A_PAGE = 6


class TournamentPanel(Panel):
    """One tournament, live."""

    def __init__(self, followed: FollowedTournaments, name: str) -> None:
        self._followed, self._state, self._name = followed, followed.state, name
        self.waiting = True
        followed.watch(name)

    def title(self) -> str:
        return self._name

    def hear(self, event: ClientEvent) -> None:
        followed = self._followed
        known = followed.report is not None or self._name not in followed.listings
        # The server's answer to following and to entering ends with the player's entries.
        self.waiting &= not (known and isinstance(event, Entries))

    def closed(self) -> None:
        self._followed.watch("")

    def parts(self) -> Iterable[Part]:
        if (report := self._followed.report) is None:
            yield Prompt(_("That tournament is no longer listed."), "quiet")
            return
        listing, entry = report.listing, self._followed.calls.entry(self._name)
        over = listing.stage == TournamentStage.FINISHED
        yield Prompt(f"{text.kind(listing)} · {text.stage(listing)}", "good" if over else "strong")
        if not over:
            yield from self._own_part(report, entry)
        if self._state.admin and listing.stage == TournamentStage.OPEN:
            yield Button("start", _("Start the tournament"), partial(self._start, report))
        yield Button("rules", _("How it is played"), partial(self._explain, report))
        yield from self._results(report, entry.player if entry else "")
        if entry is not None and not entry.done:
            yield Button("withdraw", _("Withdraw"), self._withdraw)
        if self._state.admin:
            organise = partial(self.panels.open, OrganiserPanel(self._followed))
            yield Button("organise", _("Organise"), organise)

    def _own_part(self, report: TournamentReport, entry: Entry | None) -> Iterable[Part]:
        listing, followed = report.listing, self._followed
        league = listing.format == TournamentFormat.LEAGUE
        begun = listing.stage != TournamentStage.OPEN
        if entry is None:
            if listing.admits:
                yield Prompt(_(text.ABOUT.get(listing.format, "")), "quiet")
                yield Button("enter", _("Enter the tournament"), self._enter)
        elif entry.table:
            yield Prompt(call(entry), "good")
            if self._state.table is None or self._state.table.name != entry.table:
                yield Button("sit", _("Take your seat"), partial(followed.take_seat, entry))
        elif entry.withdrawn:
            yield Prompt(_("You are withdrawn."), "quiet")
            if not (begun and listing.format == TournamentFormat.KNOCKOUT):
                yield Button("enter", _("Enter again"), self._enter)
        elif entry.done:
            yield Prompt(_("You have no more matches to play."), "quiet")
        elif league and not begun:
            yield Prompt(
                _("You are in. Once it starts, you play whenever your rivals are here."), "good"
            )
        elif not league:
            yield Prompt(_("You are in. Stay here, and you will be called to your table."), "good")
        elif followed.calls.ready and followed.calls.awaited is entry:
            yield Prompt(_("You are ready. A match begins once all its players are."), "good")
            yield Button("unready", _("Stop waiting"), followed.calls.stop_waiting)
        else:
            yield Prompt(meeting(entry) or _("Nobody whom you have yet to play is free now."))
            yield Button("ready", _("Ready to play"), partial(followed.be_ready, self._name))

    def _results(self, report: TournamentReport, me: str) -> Iterable[Part]:
        listing, last = report.listing, len(report.rounds)
        if listing.format == TournamentFormat.KNOCKOUT and last:
            for number in range(last, 0, -1):
                yield from _round(report, number, me, self._watch)
            return
        yield Heading(_("Standings") if last else _("Entrants"))
        yield standings(report, me) if report.standings else Prompt(_("Nobody yet."), "quiet")
        if listing.format == TournamentFormat.LEAGUE:
            due = [
                row
                for number in range(1, last + 1)
                for row, fixture in zip(
                    _rows(report, number, "", self._watch), report.rounds[number - 1], strict=True
                )
                if not fixture.places and (fixture.table or me in fixture.players)
            ]
            if due and listing.stage != TournamentStage.FINISHED:
                yield Heading(_("To be played"))
                yield Grid(_FIXTURE_COLUMNS, due)
        elif last:
            yield from _round(report, last, me, self._watch)
        if last > 1:
            rounds = partial(self.panels.open, RoundsPanel(self._followed, me))
            yield Button("rounds", _("All the rounds"), rounds)

    def _watch(self, fixture: FixtureInfo) -> Callable[[], object] | None:
        entry = self._followed.calls.entry(self._name)
        if not (fixture.table and self._followed.in_lobby) or (entry and entry.table):
            return None
        return partial(self._state.send, Join(fixture.table, watch=True))

    def _enter(self) -> None:
        self._followed.calls.expect(self._name, ready=False)
        self.waiting = True
        self._state.send(EnterTournament(self._name))

    def _start(self, report: TournamentReport) -> None:
        question = _("Entrants so far: {count}. Start now?", count=report.listing.entrants)
        start = partial(self._state.send, StartTournament(self._name))
        self.panels.confirm(self._name, question, _("Start"), start)

    def _withdraw(self) -> None:
        question = _(
            "Withdraw? Your results stay, and you lose any match that you are due to play."
        )
        leave = partial(self._state.send, LeaveTournament(self._name))
        self.panels.confirm(self._name, question, _("Withdraw"), leave)

    def _explain(self, report: TournamentReport) -> None:
        worded = word_options(report.listing.game, report.options)
        unusual = (f"{label}: {value}." for label, value, changed in worded if changed)
        options = Prompt(" ".join(unusual), "quiet")
        lines = map(Prompt, text.rules(report))
        self.panels.open(SimplePanel(_("How it is played"), *lines, options))


class RoundsPanel(Panel):
    """Every round's tables and results, a few rounds at a time."""

    def __init__(self, followed: FollowedTournaments, me: str) -> None:
        self._followed, self._me, self._first = followed, me, 1

    def title(self) -> str:
        return _("All the rounds")

    def parts(self) -> Iterable[Part]:
        if (report := self._followed.report) is None:
            return
        count, after = len(report.rounds), self._first + ROUNDS_A_PAGE
        for number in range(self._first, min(after, count + 1)):
            yield from _round(report, number, self._me, lambda fixture: None)
        if after <= count:
            yield Button("later", _("The next rounds"), partial(self._turn, ROUNDS_A_PAGE))
        if self._first > 1:
            yield Button("earlier", _("Earlier rounds"), partial(self._turn, -ROUNDS_A_PAGE))

    def _turn(self, rounds: int) -> None:
        self._first += rounds


def call(entry: Entry) -> str:
    rivals = ", ".join(entry.opponents)
    return _("{name}: your table is ready, with {rivals}.", name=entry.tournament, rivals=rivals)


def meeting(entry: Entry) -> str:
    """A league's match that could be played now, if there is one."""
    if entry.ready:
        names = ", ".join(entry.ready)
        return _("{name}: ready to play you: {names}.", name=entry.tournament, names=names)
    if entry.opponents:
        names = ", ".join(entry.opponents)
        return _("{name}: you could play {names} now.", name=entry.tournament, names=names)
    return ""


def standings(report: TournamentReport, me: str) -> Grid:
    columns = [GridColumn("", True), GridColumn("")]
    if report.rounds:
        columns += [GridColumn(title, True) for title in (_("Points"), _("Played"), _("Tie-break"))]
    rows = []
    for place, one in enumerate(report.standings, 1):
        name = _("{name} (withdrawn)", name=one.name) if one.withdrawn else one.name
        cells = str(place), name, *map(text.figure, (one.points, one.played, one.tie_break))
        tone: Tone = "strong" if one.name == me else "quiet" if one.withdrawn else "plain"
        rows.append(Row(f"entrant {one.name}", cells[: len(columns)], tone=tone))
    return Grid(columns, rows)


_FIXTURE_COLUMNS = GridColumn(""), GridColumn("")
_Opener = Callable[[FixtureInfo], Callable[[], object] | None]


def _round(report: TournamentReport, number: int, me: str, opener: _Opener) -> Iterable[Part]:
    yield Heading(text.round_name(report, number))
    yield Grid(_FIXTURE_COLUMNS, _rows(report, number, me, opener))


def _rows(report: TournamentReport, number: int, me: str, opener: _Opener) -> list[Row]:
    rows = []
    for table, fixture in enumerate(report.rounds[number - 1]):
        watch = opener(fixture)
        cells = (
            text.players(fixture),
            _("Watch") if watch and fixture.match else text.progress(fixture),
        )
        tone: Tone = "strong" if me in fixture.players else "plain"
        rows.append(Row(f"table {number} {table}", cells, watch if fixture.match else None, tone))
    return rows
