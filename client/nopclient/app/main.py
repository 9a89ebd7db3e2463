"""The app's ways in, one for each command. Screens are imported when they are first needed."""

import asyncio
import gc
import signal
from contextlib import suppress
from functools import partial

from nopclient.app.window import Window
from nopclient.home import Home
from nopclient.i18n import _
from nopclient.net import run_loop
from nopclient.plan import Plan
from nopcore.record import Record


def run_start(home: Home) -> int:
    return _run(Window(home))


def run_plan(plan: Plan) -> int:
    return _run(window_for(plan))


def window_for(plan: Plan) -> Window:
    from nopclient.app.online.visit import carry_out

    return Window(plan.home, partial(carry_out, plan), plan.guest)


def run_tutorial(home: Home, game: str | None) -> int:
    from nopclient.app.start.learn import learn

    return _run(Window(home, partial(learn, game)))


def run_replay(home: Home, record: Record) -> int:
    from nopclient.app.replay.screen import ReplayScreen
    from nopclient.app.replay.timeline import Timeline

    timeline = Timeline(record)
    return _run(Window(home, lambda app: app.push_screen_wait(ReplayScreen(timeline))))


def _run(app: Window) -> int:
    async def run() -> None:
        # Left to the default, this signal would leave the terminal in mouse mode.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, app.exit)
        await app.run_async()

    # Otherwise each full collection walks all of Textual, and holds a key up for 40 ms.
    gc.freeze()
    run_loop(run())
    if app.failure is not None:
        raise app.failure
    # The SSH door has its own words for a guest.
    if app.seat_kept and not app.guest and not app.return_code:
        print(_("Your seat is kept. The same command brings you back."))
    return app.return_code or 0
