"""The plain mode with no server: its few commands, and the panels and overlays that it opens."""

from nopclient.i18n import _
from nopclient.model.panel import Layer, Panel, PanelStack
from nopclient.plain.console import Console, first_of
from nopclient.plain.overlays import attend
from nopclient.plain.panel import PanelNarrator, ask_in_panel
from nopclient.reviewing.background import BackgroundReviewer
from nopclient.storage.profile import Profile
from nopcore.errors import NopError


class Quit(Exception):
    """The player typed quit, or the input ended."""


class OfflineCommands:
    """The commands that work with no server and no table."""

    def __init__(self, console: Console) -> None:
        self._console = console

    def obey(self, line: str) -> bool:
        match line.removeprefix("/").lower():
            case "quit" | "q" | "exit" | "leave":
                self._console.withdraw(Quit())
            case "help" | "?":
                self._console.say(_("Answer with a number, or type quit."))
            case "back" | "b":
                self._console.repeat()
            case _:
                return False
        return True

    def input_ended(self, trouble: NopError | None) -> None:
        self._console.withdraw(trouble or Quit())


async def attend_offline(console: Console, profile: Profile, first: Layer) -> None:
    """Open a panel or an overlay with no visit, and talk until all are closed."""
    told = PanelNarrator(console.say)

    def changed() -> None:
        told.tell(panels.top)
        console.stir()

    panels = PanelStack(changed)
    panels.reviewer = BackgroundReviewer(profile)

    def due() -> object:
        panel = panels.top
        return panels.front, panel and [control.id for control in panel.controls()]

    async def until_overtaken(situation: object) -> None:
        await console.wait_until(lambda: due() != situation)

    panels.open(first)
    try:
        while (front := panels.front) is not None:
            told.tell(panels.top)
            console.begin_matter()
            if isinstance(front, Panel):
                dialogue = ask_in_panel(console, panels, front)
            else:
                dialogue = attend(console, front)
            await first_of(dialogue, until_overtaken(due()))
    finally:
        panels.close_all()
