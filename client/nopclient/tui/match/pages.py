"""The long texts that open over a table: the rules, and the whole log."""

from collections.abc import Sequence

from nopclient.games import game_text
from nopclient.i18n import _
from nopclient.model.table.log import Log
from nopclient.tui.drawing.canvas import Span
from nopclient.tui.table.log import log_rows
from nopclient.tui.widgets.page import TextPage
from nopcore.games.interface import AnyGame


def rules_page(game: AnyGame, guide: Sequence[Sequence[Span]] = ()) -> TextPage:
    """`guide` explains a table's marks and keys."""
    lines = [*guide]
    for heading, paragraphs in game_text(game.name).rules(game):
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
    return TextPage(title, lines if guide else lines[1:], key="question_mark")


def log_page(log: Log) -> TextPage:
    lines = reversed(list(log.backwards()))
    rows = [row for line in lines for row in log_rows(log, line, TextPage.text_columns())]
    return TextPage(_("Log"), rows, key="l", from_end=True)
