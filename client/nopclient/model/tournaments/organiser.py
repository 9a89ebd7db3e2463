"""What an admin does with tournaments, away from `nopadmin`: create one, and run it."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from nopclient.connection.events import ClientEvent
from nopclient.games.interface import Prompt
from nopclient.i18n import _, word_notice
from nopclient.model.controls import Field
from nopclient.model.panel import Button, Panel, Part, TextField
from nopclient.model.setup import SetupModel
from nopclient.model.text import tournaments as text
from nopclient.model.text.options import on_or_off
from nopclient.model.tournaments.followed import FollowedTournaments
from nopcore.games import GAMES
from nopcore.protocol import tournaments as asks
from nopcore.protocol.admin import Done
from nopcore.protocol.limits import NAME_CHARS
from nopcore.protocol.requests import Command
from nopcore.protocol.tournaments import FixtureInfo, TournamentFormat, TournamentStage

WAITS = 60, 120, 300, 600, 900


class NewTournamentPanel(Panel):
    """The form for a tournament. It closes once the server has made it."""

    def __init__(self, followed: FollowedTournaments) -> None:
        self._state = followed.state
        self._setup = SetupModel(self._state.welcome.decks, game=self._state.last_game)
        self._format: str = TournamentFormat.SWISS
        self._wait, self._hints = asks.WAIT_SECONDS, False

    def title(self) -> str:
        return _("New tournament")

    def hear(self, event: ClientEvent) -> None:
        if isinstance(event, Done):
            self.panels.close(self)

    def parts(self) -> Iterable[Part]:
        game, *others = self._setup.fields()
        own = {"deck", *(option.name for option in GAMES[game.value].options)} - {"side"}
        yield game
        formats = {kind: _(name) for kind, name in text.FORMATS.items()}
        yield self._field("format", _("Format"), _(text.ABOUT[self._format]), formats)
        yield from (field for field in others if field.id in own)
        switch = {value: on_or_off(value) for value in (False, True)}
        yield self._field("hints", _("Hints"), _("Players may ask for a hint."), switch)
        about = _("How long a table waits for its players.")
        yield self._field("wait", _("Waiting time"), about, {s: text.duration(s) for s in WAITS})
        label, most = _("The tournament's name."), asks.TOURNAMENT_NAME_CHARS
        yield TextField("name", label, _("Open it for entries"), self._create, most_chars=most)

    def _field(self, key: str, label: str, about: str, words: dict[Any, str]) -> Field:
        value, change = getattr(self, f"_{key}"), partial(setattr, self, f"_{key}")
        return Field(key, label, about, value, words, change)

    def _create(self, name: str) -> None:
        setup = self._setup.request()
        options = setup.options | {"hints": "on" if self._hints else "off"}
        kind, wait = str(self._format), self._wait
        self._state.send(asks.CreateTournament(name, setup.game, kind, wait=wait, options=options))


class OrganiserPanel(Panel):
    """The acts on the tournament that is watched."""

    def __init__(self, followed: FollowedTournaments) -> None:
        self._followed, self._send, self._done = followed, followed.state.send, ""

    def title(self) -> str:
        return _("Organise")

    def hear(self, event: ClientEvent) -> None:
        if isinstance(event, Done):
            self._done = word_notice(event)

    def parts(self) -> Iterable[Part]:
        yield Prompt(self._done, "good")
        if (report := self._followed.report) is None:
            return
        name, stage = report.listing.name, report.listing.stage
        playing = stage in (TournamentStage.RUNNING, TournamentStage.PAUSED)
        if playing:
            pause = stage == TournamentStage.RUNNING
            label = _("Take a break") if pause else _("Go on after the break")
            yield Button("pause", label, partial(self._send, asks.PauseTournament(name, pause)))
        if report.rounds:
            correct = partial(self.panels.open, CorrectionPanel(self._followed))
            yield Button("correct", _("Correct a result"), correct)
        if stage != TournamentStage.FINISHED:
            label, most = _("Type the player's name."), 2 * NAME_CHARS
            for verb, entered in (_("Enter a player"), True), (_("Withdraw a player"), False):
                submit = partial(self._set_entrant, name, entered)
                yield TextField(f"entered {entered}", label, verb, submit, most_chars=most)
        if playing:
            question = _("End it now, with the standings as they are?")
            yield self._grave(_("End the tournament"), question, asks.EndTournament(name))
        else:
            question = _("Delete it, with its standings? Its matches stay in the history.")
            yield self._grave(_("Delete the tournament"), question, asks.DeleteTournament(name))

    def _set_entrant(self, name: str, entered: bool, player: str) -> None:
        self._send(asks.SetEntrant(name, player, entered))

    def _grave(self, verb: str, question: str, request: Command) -> Button:
        act = partial(self._send, request)
        return Button("finish", verb, partial(self.panels.confirm, verb, question, verb, act))


class CorrectionPanel(Panel):
    """Choose a round and a table, and then its players from the best down."""

    def __init__(self, followed: FollowedTournaments) -> None:
        self._followed, self._round = followed, 0
        self._table: FixtureInfo | None = None
        self._order: list[str] = []

    def title(self) -> str:
        return _("Correct a result")

    def parts(self) -> Iterable[Part]:
        report, table = self._followed.report, self._table
        if report is None or not report.rounds:
            return
        count, name = len(report.rounds), report.listing.name
        number = min(self._round or count, count)
        if table is None:
            rounds = {n: text.round_name(report, n) for n in range(1, count + 1)}
            yield Field(
                "round", _("Which round"), "", number, rounds, partial(setattr, self, "_round")
            )
            for fixture in report.rounds[number - 1]:
                if len(fixture.players) > 1:
                    choose = partial(self._choose, number, fixture)
                    yield Button(f"table {fixture.players[0]}", text.players(fixture), choose)
            return
        yield Prompt(_ranking(self._order), "strong")
        yield Prompt(_("Who came next?") if self._order else _("Who won?"))
        for player in table.players:
            if player not in self._order:
                yield Button(f"player {player}", player, partial(self._place, name, table, player))
        again = asks.ReplayFixture(name, number, table.players[0])
        verb = _("Have it played again")
        yield Button("replay", verb, partial(self._ask, text.players(table), verb, again))

    def _choose(self, number: int, fixture: FixtureInfo) -> None:
        self._round, self._table = number, fixture

    def _place(self, name: str, table: FixtureInfo, player: str) -> None:
        self._order.append(player)
        if len(self._order) == len(table.players) - 1:
            order = tuple(self._order)
            whole = [*order, *(rest for rest in table.players if rest not in order)]
            self._ask(_ranking(whole), self.title(), asks.SetResult(name, self._round, order))

    def _ask(self, words: str, verb: str, request: Command) -> None:
        def agree() -> None:
            self._followed.state.send(request)
            self.panels.close(self)

        self._order = []
        self.panels.confirm(self.title(), words, verb, agree)


def _ranking(players: Iterable[str]) -> str:
    return ", ".join(f"{place}. {player}" for place, player in enumerate(players, 1))
