"""The marks and the keys of NOP's table, explained."""

from nopclient.games.nop.names import KINDS
from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Span, badge, span_width
from nopclient.tui.games.nop.faces import AIMED, BLOCK, LAST, LIT
from nopclient.tui.games.nop.plate import HAND_SIZE
from nopclient.tui.table.log import log_guide


def guide() -> list[list[Span]]:
    kinds = [(f"{glyph} {_(word)}  ", f"{colour} bold") for word, glyph, colour in KINDS.values()]
    marks: list[tuple[list[Span], str]] = [
        (
            [(" ■ ", "blue bold"), ("[■]", "background on blue")],
            _("An open slot, and a filled one."),
        ),
        ([("(■)", "accent bold")], _("The slot that your card would fill.")),
        ([("[!]", "background on red")], _("A Problem that the Project needs.")),
        ([badge(BLOCK, "red")], _("A Problem that blocks: the Project cannot be claimed.")),
        ([(f" {LIT} {AIMED}", "accent bold")], _("Where your card can go, and where it is aimed.")),
        ([(f" {LAST}", "accent bold")], _("The latest moves: those since your own.")),
        ([(" 8!", "yellow bold")], _("One of this player's Projects would win the match.")),
        ([(" 8!", "background bold on red")], _("Match point: one card could do it.")),
        ([(f" {HAND_SIZE}3", "muted")], _("Cards in hand.")),
    ]
    signs = log_guide(_("In the log: a claim."), _("In the log: a block."))
    marks += [([(" ", ""), sign], meaning) for sign, meaning in signs]
    keys = [
        ("←→ 1-9", _("Pick a card, or click it.")),
        ("↑↓ Tab", _("Aim it, or click a Project.")),
        (_("Enter"), _("Play it, or click it again.")),
        ("p", _("Pass.")),
        ("o", _("Open another Project, when you may.")),
        ("i d", _("Look at the cards on the table, or at the discards.")),
    ]
    marks += [([(cap, "bold")], meaning) for cap, meaning in keys]
    rows = [[*mark, (" " * (8 - span_width(mark)), ""), (text, "")] for mark, text in marks]
    return [kinds, [], *rows]
