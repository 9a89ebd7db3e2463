"""The commands at a table that no server runs: a tutorial or a replay."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from nopclient.games import game_text
from nopclient.model.table.match import MatchModel
from nopclient.plain import reports
from nopclient.plain.console import Console
from nopclient.plain.narrator import RECENT_EVENTS
from nopcore.errors import NopError


class _Left(Exception):
    """The player typed leave."""


@contextmanager
def at_table(console: Console, model: MatchModel) -> Iterator["LocalTable"]:
    """Meanwhile, look, log and rules are about this table, and leave ends the block."""
    table = LocalTable(console, model)
    with console.attached(table), suppress(_Left):
        yield table


class LocalTable:
    """Takes the commands that are about its table, and hands the rest to the outer listener."""

    def __init__(self, console: Console, model: MatchModel) -> None:
        assert console.listener is not None
        self._console, self._model, self._outer = console, model, console.listener

    def look(self) -> None:
        view = self._model.view
        self._console.say(*game_text(view.game.name).survey(view))

    def narrate(self, events: Sequence[Any]) -> None:
        view = self._model.view
        self._console.say(*(game_text(view.game.name).event(view, event) for event in events))

    def obey(self, line: str) -> bool:
        match line.removeprefix("/").lower():
            case "help" | "?":
                self._console.say(*reports.local_commands())
            case "look" | "t":
                self.look()
            case "log" | "l":
                self.narrate(self._model.view.events[-RECENT_EVENTS:])
            case "rules":
                self._console.say(*reports.rules(self._model.view.game))
            case "hint" | "h":
                self._console.say(self._model.why_no_hint())
            case "leave":
                self._console.withdraw(_Left())
            case _:
                return self._outer.obey(line)
        return True

    def input_ended(self, trouble: NopError | None) -> None:
        self._outer.input_ended(trouble)
