"""Seeded random keys, clicks and resizes for any screen.

Each run is short by default. `NOP_RANDOM_STEPS=5000 pytest -k random` makes them long.
"""

import os
from random import Random

from textual import events

from tests.nopclient.tui.driver import UNHURRIED, click, crash_of, has_exited, mouse, press, resize

KEYS = (
    *["enter"] * 6,
    *["left", "right", "up", "down", "escape"] * 3,
    *("tab", "shift+tab", "space", "backspace", "delete", "home", "end", "pageup", "pagedown"),
    *"abcdefghijklmnopqrstuvwxyz0123456789??[/Pé漢",
    *("f1", "ctrl+p", "ctrl+z"),
)
SIZES = ((80, 24), (80, 23), (120, 40), (81, 25), (100, 30), (110, 24), (80, 50), (200, 60))
TOO_SMALL = ((79, 24), (80, 22), (40, 10), (1, 1))


STEPS = int(os.environ.get("NOP_RANDOM_STEPS", 120))


async def random_input(pilot, seed, steps=STEPS, keys=KEYS, after_each=None):
    """Gives the number of steps taken: it stops if the app exits, and else ends at 80x24.

    A crash is raised when the pilot ends.
    `after_each` is called after each step, to check an invariant or to move a match on.
    """
    app, rng = pilot.app, Random(seed)
    for step in range(steps):
        if not app.is_running or has_exited(app) or crash_of(app):
            return step
        luck = rng.random()
        spot = rng.randrange(app.size.width), rng.randrange(app.size.height)
        if luck < 0.04 or (luck < 0.4 and tuple(app.size) in TOO_SMALL):
            await resize(app, *rng.choice(SIZES))
        elif luck < 0.05:
            await resize(app, *rng.choice(TOO_SMALL))
        elif luck < 0.08:
            await mouse(app, rng.choice([events.MouseScrollUp, events.MouseScrollDown]), *spot)
        elif luck < 0.35:
            button = rng.choice([1, 1, 1, 3])
            for gap in rng.choice([[UNHURRIED], [UNHURRIED], [UNHURRIED, 0.1]]):
                await click(app, *spot, button, gap)
        else:
            await press(app, rng.choice(keys))
        if after_each is not None:
            after_each()
    if app.is_running and not has_exited(app):
        await resize(app, 80, 24)
    return steps
