"""The long texts that open over a table: the rules, and the whole log."""

from collections.abc import Sequence

from textual.content import Content

from nopclient.app.dialogs import Page
from nopclient.app.drawing.canvas import Span
from nopclient.app.drawing.look import PALETTES
from nopclient.app.match.table import GameTable
from nopclient.games import wording
from nopclient.i18n import _


def content(lines: Sequence[Sequence[Span]]) -> Content:
    """Lines of inked spans, for an ordinary widget."""
    colours = PALETTES["dark"].colours

    def style(ink: str) -> str:
        return " ".join(f"$ink-{word}" if word in colours else word for word in ink.split())

    rows = (Content.assemble(*((text, style(ink)) for text, ink in line)) for line in lines)
    return Content("\n").join(rows)


def rules_page(table: GameTable) -> Page:
    game = table.view.game
    lines = [*table.guide()]
    for heading, paragraphs in wording(game.name).rules(game):
        lines += [[], [(heading, "accent bold")], *([(text, "")] for text in paragraphs)]
    lines += [[], [(_("At any table"), "accent bold")]]
    for cap, meaning in (
        ("h", _("A good move, and the reason for it.")),
        ("c", _("Say something to the table.")),
        ("l", _("The whole log. A click on the log opens it too.")),
        ("q", _("Leave the table, or resign.")),
        ("Esc", _("Go back. It never makes a move or gives up your seat.")),
    ):
        lines.append([(f"{cap:<5}", "bold"), (meaning, "")])
    title = _("How to play {game}", game=game.title)
    return Page(content(lines), title=title, key="question_mark")


def log_page(table: GameTable) -> Page:
    lines = [[line] for line in table.story.backwards()][::-1]
    return Page(content(lines), title=_("Log"), key="l", from_end=True)
