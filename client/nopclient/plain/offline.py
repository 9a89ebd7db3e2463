"""The plain mode's commands that need no server: the tutorial, and a replay."""

from nopclient.i18n import _
from nopclient.model.tutorial import what_next
from nopclient.plain.console import Console
from nopclient.plain.tutorial import choose_lesson, take_lesson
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


async def learn(game: str | None, console: Console) -> str | None:
    """One lesson or more. Gives the game that the learner then wants to play, if any."""
    game = game or await choose_lesson(console)
    while game is not None and await take_lesson(console, game):
        choice = what_next(game)
        answers: list[tuple[str, str | None]] = [
            (label, name) for label, _help, name in choice.answers
        ]
        learnt, game = game, await console.choose(choice.text, [*answers, (_("Quit"), None)])
        if game == learnt:
            return game
    return None
