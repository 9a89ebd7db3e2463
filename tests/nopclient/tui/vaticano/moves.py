"""A player's hands: they make a given legal move on Vaticano's table, by keys or by mouse alone."""

from nopclient.i18n import _
from nopclient.tui.games.vaticano.table import VaticanoTable
from nopcore.games.vaticano.moves import Arm, Attack, Exchange
from tests.nopclient.tui.driver import click, click_text, press


async def move_by_keys(pilot, move):
    table = pilot.app.screen.query_one(VaticanoTable)
    if table.selection.finale:
        await press(pilot.app, "enter")
    await press(pilot.app, "escape")
    choice = table.selection.stage
    if isinstance(move, Attack):
        steps = choice.places.index(move.attacker) - choice.places.index(choice.cursor)
        await press(pilot.app, *["right" if steps > 0 else "left"] * abs(steps))
        await press(pilot.app, "down" if move.with_card else "up", "enter", str(move.target + 1))
        await press(pilot.app, *["enter"] * bool(table.selection.warning(move)))
    else:
        for place in _places_to_pick(choice, move):
            await press(pilot.app, str(place + 1))
    await press(pilot.app, "enter")


async def move_by_mouse(pilot, move):
    table = pilot.app.screen.query_one(VaticanoTable)
    seat = table.view.seat
    if table.selection.finale:
        await click_text(pilot.app, _("Enter"), last=True)
    if isinstance(move, Attack):
        await click_card(pilot, seat, move.attacker, on_card=move.with_card)
        for _click in range(2 + bool(table.selection.warning(move))):
            await click_card(pilot, 1 - seat, move.target)
    else:
        for place in _places_to_pick(table.selection.stage, move):
            await click_card(pilot, seat, place, on_card=True)
        await click_text(pilot.app, _("Enter"), last=True)


async def click_card(pilot, seat, place, on_card=False, button=1):
    table = pilot.app.screen.query_one(VaticanoTable)
    region = table.region_of(seat, place)
    y = region.bottom - 2 if on_card else region.y + 1
    await click(pilot.app, table.region.x + region.x + 2, table.region.y + y, button)


def _places_to_pick(choice, move):
    if isinstance(move, Exchange):
        yield from (place for place, card in choice.cards.items() if card in move.cards)
        return
    assert isinstance(move, Arm)
    for place, card in zip(choice.places, move.cards, strict=True):
        holder = next(where for where, held in choice.cards.items() if held == card)
        if holder != place:
            yield from (holder, place)
