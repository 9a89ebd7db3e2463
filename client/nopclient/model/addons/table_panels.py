"""The pages about a table: who watches it, the evening's tally, and its host's options."""

from collections.abc import Iterable
from functools import partial

from nopclient.connection.events import ClientEvent
from nopclient.games import game_title
from nopclient.games.interface import Prompt
from nopclient.i18n import _
from nopclient.model.addon import Addon
from nopclient.model.panel import Button, Grid, GridColumn, Heading, Panel, Part, Row, TextField
from nopclient.model.setup import SetupModel
from nopclient.model.state import VisitState
from nopclient.model.text.options import table_options
from nopclient.model.text.tables import tally_line, who_watches
from nopcore.games import GAMES
from nopcore.protocol.features import Feature
from nopcore.protocol.limits import NAME_CHARS
from nopcore.protocol.replies import Refused, TableInfo, Unseated
from nopcore.protocol.requests import Remove
from nopcore.protocol.table import ChangeTable


class TablePanelsAddon(Addon):
    """Puts a table's pages in the More menu, and tells everyone what its host has changed."""

    def __init__(self, state: VisitState) -> None:
        self._state = state
        self._table: TableInfo | None = None

    def hear(self, event: ClientEvent) -> None:
        if isinstance(event, Unseated):
            self._table = None
        elif isinstance(event, TableInfo):
            was, self._table = self._table, event
            if was and was.name == event.name and (changes := _changes(was, event)):
                text = _("The table has changed. {changes}", changes=" ".join(changes))
                self._state.chat.note(text)

    def menu(self) -> Iterable[Button]:
        state, table = self._state, self._state.table
        if table is None or state.solo or not state.server_has(Feature.TABLE_TOOLS):
            return
        if state.hosts and table.phase == "waiting" and table.game in GAMES:
            yield self._entry("options", OptionsPanel(state, table))
        if table.watchers or (table.screens and state.hosts):
            yield self._entry("spectators", SpectatorsPanel(state))
        if tally_line(table, least_matches=2):
            yield self._entry("tally", TallyPanel(state))

    def _entry(self, name: str, panel: Panel) -> Button:
        return Button(name, panel.title(), partial(self._state.panels.open, panel))


def _changes(was: TableInfo, now: TableInfo) -> list[str]:
    """A sentence for each change. Of the options that a new game brings, only the unusual ones."""
    before = {option.label: option.value for option in table_options(was)}
    changes = [] if was.game == now.game else [f"{_('Game')}: {game_title(now.game)}."]
    for label, value, unusual in table_options(now):
        if value != before[label] if label in before else unusual:
            changes.append(f"{label}: {value}.")
    return changes


class OptionsPanel(Panel):
    """The host's form for the next match. It stays open until the server has taken it."""

    def __init__(self, state: VisitState, table: TableInfo) -> None:
        self._state, self._setup = state, SetupModel(state.welcome.decks, game=table.game)
        self._setup.start_from(table)
        self._as_it_is, self._sent = self._setup.request(), False

    def title(self) -> str:
        return _("Change the options")

    def parts(self) -> Iterable[Part]:
        yield from (field for field in self._setup.fields() if field.id not in ("bots", "private"))
        yield Button("apply", _("Use these options"), self._apply)

    def hear(self, event: ClientEvent) -> None:
        if isinstance(event, Refused):
            self._sent = False
        elif isinstance(event, TableInfo) and self._sent:
            self._state.panels.close_panels()

    def _apply(self) -> None:
        if (setup := self._setup.request()) == self._as_it_is:
            self._state.panels.close_panels()
            return
        self._sent = True
        self._state.send(ChangeTable(setup.game, setup.seats or 0, setup.options, setup.auto))


class SpectatorsPanel(Panel):
    """Who is watching, big screens too. The table's host can send any of them away."""

    def __init__(self, state: VisitState) -> None:
        self._state = state

    def title(self) -> str:
        return _("Spectators")

    def parts(self) -> Iterable[Part]:
        state, table = self._state, self._state.table
        if table is None or not (table.watchers or table.screens):
            yield Prompt(_("Nobody is watching."), "quiet")
            return
        watching = (*table.spectators, *table.screens)
        yield Prompt(who_watches(watching, table.watchers + len(table.screens)))
        if not state.hosts:
            return
        playing = {seat.name for seat in table.seats if not seat.resigned}
        if names := [name for name in watching if name not in playing]:
            yield Heading(_("Send away"))
        for name in names:
            yield Button(f"send {name}", name, partial(self._send_away, name))
        if table.watchers > len(table.spectators):
            label, verb = _("Someone else, by name"), _("Send away")
            yield TextField("name", label, verb, self._send_away, most_chars=NAME_CHARS)

    def _send_away(self, name: str) -> None:
        question = _("{name} will not be able to come back to this table.", name=name)
        remove = partial(self._state.send, Remove(name))
        self._state.panels.confirm(_("Send away"), question, _("Send away"), remove)


class TallyPanel(Panel):
    """The evening's results at this table."""

    def __init__(self, state: VisitState) -> None:
        self._state = state

    def title(self) -> str:
        return _("Wins this evening")

    def parts(self) -> Iterable[Part]:
        tally, me = self._state.table.tally if self._state.table else (), self._state.me
        rows = []
        for place, line in enumerate(tally):
            cells = line.name, str(line.wins), str(line.played)
            rows.append(Row(str(place), cells, tone="strong" if line.name == me else "plain"))
        columns = GridColumn(""), GridColumn(_("Wins"), True), GridColumn(_("Matches"), True)
        yield Grid(columns, rows)
