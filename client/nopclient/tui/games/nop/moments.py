"""What deserves a moment at NOP's table."""

from collections.abc import Sequence

from nopclient.connection.view import MatchView
from nopclient.games import game_text
from nopclient.games.interface import victory
from nopclient.games.nop.names import card_name
from nopclient.i18n import _
from nopclient.tui.games.nop.faces import art
from nopclient.tui.table.art import gallery
from nopclient.tui.table.moment import Moment
from nopcore.games.nop.moves import Claimed, Event, Troubled


def moment_for(view: MatchView, old: MatchView, events: Sequence[Event]) -> Moment | None:
    if view.winners and not old.winners:
        lost = view.seat is not None and view.seat not in view.winners
        trophy = gallery(view.game.name)["moment:win"]
        line = victory(view, view.winners)
        return Moment(_("THAT'S A WRAP"), line, "blue" if lost else "accent", trophy, frames=12)
    for event in reversed(events):
        if isinstance(event, Claimed):
            line = game_text(view.game.name).event(view, event)
            return Moment(_("IN THE CAN"), line, "green", art(view, event.project, large=False))
        if isinstance(event, Troubled) and event.blocks:
            # The log's sentence, with its two players' names, outgrows a small stage.
            line = f"{card_name(view, event.card)} → {card_name(view, event.project)}"
            return Moment(_("CUT!"), line, "red", art(view, event.card, large=False))
    return None
