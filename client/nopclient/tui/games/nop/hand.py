"""A row of Production cards. Many overlap like a fan, and too many scroll."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from textual.geometry import Region

from nopclient.connection.view import MatchView
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.games.nop.faces import paint_production
from nopclient.tui.games.nop.layout import HAND_ROWS
from nopcore.games.interface import Card

NUMBER_KEYS = "1234567890"
_THINNEST = 2
_COUNTER = 4


def paint_hand(
    canvas: Canvas,
    view: MatchView,
    region: Region,
    cards: Sequence[Card],
    cursor: int | None,
    click: Callable[[int], object],
    dimmed: Collection[Card] = (),
) -> None:
    """The card at the cursor is shown whole, and stands above the rest if there is a row for it."""
    width = 18 if region.height >= 10 else 14
    whole = len(cards) - 1 if cursor is None else cursor
    places = range(len(cards))
    if (len(cards) - 1) * _THINNEST + width > region.width:
        region = region.shrink((0, _COUNTER, 0, _COUNTER))
        most = (region.width - width) // _THINNEST + 1
        # By whole pages, so that most steps of the cursor move only two cards.
        first = min(whole // most * most, len(cards) - most)
        places = range(first, first + most)
        _paint_counters(canvas, region, places, len(cards), click)
    step = min(width + 1, (region.width - width) // max(len(places) - 1, 1))
    x = region.x + (region.width - width - step * (len(places) - 1)) // 2
    for place in places:
        shown = max(step, width) if place == whole else step
        lift = int(place != cursor and region.height >= HAND_ROWS)
        face = Region(x, region.y + lift, min(width, shown), region.height - lift)
        paint_production(
            canvas,
            view,
            cards[place],
            face,
            NUMBER_KEYS[place : place + 1] if cursor is not None else "",
            chosen=place == cursor,
            dimmed=cards[place] in dimmed,
            covered=shown < width,
        )
        canvas.spot(face, partial(click, place))
        x += shown


def _paint_counters(
    canvas: Canvas, region: Region, places: range, count: int, click: Callable[[int], object]
) -> None:
    for x, hidden, arrow, place in (
        (region.x - _COUNTER, places.start, "◄", places.start - 1),
        (region.right, count - places.stop, "►", places.stop),
    ):
        if hidden:
            y = region.y + region.height // 2
            canvas.text(x, y, arrow, "accent bold", _COUNTER, "center")
            canvas.text(x, y + 1, str(hidden), "muted", _COUNTER, "center")
            canvas.spot(Region(x, region.y, _COUNTER, region.height), partial(click, place))
