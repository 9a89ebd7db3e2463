"""A player's hands: they make a given legal move on Vaticano's table, by keys or by mouse alone."""

from nopclient.app.match.keybar import KeyBar
from nopclient.games.vaticano.table import Table
from nopcore.games.vaticano.moves import Arm, Attack, Exchange


async def move_by_keys(pilot, move):
    table = pilot.app.screen.query_one(Table)
    if table.finale:
        await pilot.press("enter")
    choice = table.choice
    if isinstance(move, Attack):
        while choice.cursor != move.attacker:
            await pilot.press("right")
        if choice.with_card != move.with_card:
            await pilot.press("down")
        await pilot.press("enter", str(move.target + 1))
    else:
        for place in _places_to_pick(choice, move):
            await pilot.press(str(place + 1))
    await pilot.press("enter")


async def move_by_mouse(pilot, move):
    table = pilot.app.screen.query_one(Table)
    seat = table.view.seat
    if table.finale:
        await click_key(pilot, "enter")
    if isinstance(move, Attack):
        await click_card(pilot, seat, move.attacker, on_card=move.with_card)
        await click_card(pilot, 1 - seat, move.target)
        await click_card(pilot, 1 - seat, move.target)
    else:
        for place in _places_to_pick(table.choice, move):
            await click_card(pilot, seat, place, on_card=True)
        await click_key(pilot, "enter")


async def click_card(pilot, seat, place, on_card=False, button=1):
    table = pilot.app.screen.query_one(Table)
    region = table.region_of(seat, place)
    y = region.bottom - 2 if on_card else region.y + 1
    await pilot.click(table, offset=(region.x + 2, y), button=button)


async def click_key(pilot, key):
    """Click a key where the bar at the foot of the screen shows it."""
    await pilot.pause(0)
    screen = pilot.app.screen
    bar = screen.query_one(KeyBar)
    offered = next(offered for offered in screen.keys() if offered.key == key)  # noqa: SIM118
    x = bar.render_line(0).text.index(f"{offered.cap} {offered.label}")
    await pilot.click(bar, offset=(x, 0))


def _places_to_pick(choice, move):
    if isinstance(move, Exchange):
        yield from (place for place, card in choice.cards.items() if card in move.cards)
        return
    assert isinstance(move, Arm)
    for place, card in zip(choice.places, move.cards, strict=True):
        holder = next(where for where, held in choice.cards.items() if held == card)
        if holder != place:
            yield from (holder, place)
