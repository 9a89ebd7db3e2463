"""Making a given move on NOP's table as a person would: by keys alone, or by mouse alone."""

from nopclient.games.nop.preview import CardPlay
from nopclient.tui.games.nop.layout import lay_out
from nopclient.tui.table.widget import GameTable
from nopcore.games.nop.moves import OpenProject, Pass
from tests.nopclient.tui.driver import click, click_text, press


async def play_by_keys(pilot, move):
    """The match screen must be on top, and the move legal. It returns once the move is sent."""
    app = pilot.app
    table = app.screen.query_one(GameTable)
    choice = table.selection
    assert move in table.view.legal
    if table.inspector is not None or choice.opening or choice.passing:
        await press(app, "escape")
    if isinstance(move, Pass):
        await press(app, "p", *["enter"] * bool(choice.useful()))
        return
    if isinstance(move, OpenProject):
        await press(app, "o")
    place = (choice.hand if isinstance(move, CardPlay) else choice.reserve).index(move.card)
    await press(app, str(min(place, 8) + 1), *["right"] * (place - 8))
    if isinstance(move, CardPlay):
        await press(app, *["down"] * ((choice.ways.index(move) - choice.way) % len(choice.ways)))
    assert choice.move == move
    await press(app, "enter", *["enter"] * bool(choice.warning(move)))


async def play_by_mouse(pilot, move):
    app = pilot.app
    table = app.screen.query_one(GameTable)
    choice = table.selection
    if isinstance(move, Pass):
        asks = bool(choice.useful())
        await click_text(app, "p Pass", last=True)
        if asks:
            await click_text(app, "Enter Pass", last=True)
        return
    if isinstance(move, OpenProject):
        await click_text(app, "open another Project")
    plan = lay_out(table.view, *table.size, with_hand=True)
    row, cards = (
        (plan.hand, choice.hand) if isinstance(move, CardPlay) else (plan.picker, choice.reserve)
    )
    spot = _spot(table, row, cards.index(move.card))
    await click(app, *spot)
    while choice.move != move:
        await click_text(app, "↑↓ Aim", last=True)
    if choice.warning(move):
        await click_text(app, "Enter Play", last=True)
    await click_text(app, "Enter Play" if isinstance(move, CardPlay) else "Enter Start", last=True)


def _spot(table, row, place):
    y = row.y + row.height // 2
    actions = {x: table.canvas.action_at(x, y) for x in row.column_range}
    return next((x, y) for x, action in actions.items() if getattr(action, "args", ()) == (place,))
