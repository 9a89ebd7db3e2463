"""A practice match, a puzzle or a daily deal, line by line."""

from collections.abc import Callable
from contextlib import suppress

from nopclient.i18n import _
from nopclient.model.controls import Choice
from nopclient.model.table.practice import PracticeModel
from nopclient.plain.console import Console
from nopclient.plain.local_table import LocalTable
from nopclient.plain.turn import choose_move, put_question


class _Interrupted(Exception):
    """A command has taken the open question's place."""


class PracticeTable(LocalTable):
    """Also takes undo, resign and leave, which wait in `command` until the dialogue is free."""

    def __init__(self, console: Console, model: PracticeModel) -> None:
        super().__init__(console, model)
        self.command: Callable[[], Choice | None] | None = None
        self._practice = model

    def obey(self, line: str) -> bool:
        model = self._practice
        match line.removeprefix("/").lower():
            case "undo" | "u" if objection := model.why_no_undo():
                self._console.say(objection)
            case "undo" | "u":
                self._interrupt(model.ask_to_undo)
            case "resign":
                self._interrupt(model.ask_to_leave)
            case "leave":
                self._interrupt(model.close)
            case _:
                return super().obey(line)
        return True

    def _interrupt(self, command: Callable[[], Choice | None]) -> None:
        self.command = command
        self._console.withdraw(_Interrupted())
        self._console.stir()


async def play_practice(console: Console, model: PracticeModel) -> None:
    """Until the match is closed, or a panel opens over it. Bots do not wait to move."""
    table = PracticeTable(console, model)
    model.on_show = lambda old, events: table.narrate(events)
    with console.attached(table):
        while model.panels.front is model:
            with suppress(_Interrupted):
                await _take_step(console, model, table)


async def _take_step(console: Console, model: PracticeModel, table: PracticeTable) -> None:
    remark, model.remark = model.remark, None
    console.say(remark.text if remark else "")
    command, table.command = table.command, None
    if command is not None:
        await put_question(console, command())
    elif model.over:
        await _end(console, model)
    elif model.thinking:
        await console.wait_until(lambda: not model.thinking or table.command is not None)
    elif model.bot_is_due:
        model.bot_moves()
    else:
        table.look()
        move = await choose_move(console, model)
        model.remark = None
        model.play(move)


async def _end(console: Console, model: PracticeModel) -> None:
    """A script ends at the result, as it does at any table."""
    if console.script:
        model.show_result()
        model.panels.close_all()
        return
    choices = [(_("Result"), model.show_result), (_("Leave"), model.close)]
    if model.offers_undo:
        choices.insert(1, (_("Undo"), model.undo))
    (await console.choose(_("What next?"), choices))()
