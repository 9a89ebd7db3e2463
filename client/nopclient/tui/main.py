"""The app's ways in, one for each command. Screens are imported when they are first needed."""

import asyncio
import gc
import signal
from contextlib import suppress
from functools import partial

from nopclient.connection import run_loop
from nopclient.connection.plan import Plan
from nopclient.i18n import _
from nopclient.model.panel import Layer
from nopclient.storage.profile import Profile
from nopclient.tui.app import NopApp


def run_start(profile: Profile) -> int | Plan:
    from nopclient.tui.start.screen import StartScreen

    return _run_or_go_plain(NopApp(profile, title_screen=StartScreen))


def run_plan(plan: Plan) -> int | Plan:
    return _run_or_go_plain(app_for(plan))


def _run_or_go_plain(app: NopApp) -> int | Plan:
    """The exit status, or what the plain mode is to go on with."""
    status = _run(app)
    return app.plain_plan or status


def app_for(plan: Plan) -> NopApp:
    from nopclient.tui.online.router import visit_server

    return NopApp(plan.profile, partial(visit_server, plan), plan.guest)


def run_tutorial(profile: Profile, game: str | None) -> int:
    from nopclient.tui.start.learn import learn

    return _run(NopApp(profile, partial(learn, game)))


def run_layer(profile: Profile, layer: Layer) -> int:
    """A panel or an overlay, and all that it opens, with no server."""
    return _run(NopApp(profile, lambda app: app.attend(layer)))


def _run(app: NopApp) -> int:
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
    if app.seat_kept and not app.guest and not app.return_code and not app.plain_plan:
        print(_("Your seat is kept. The same command brings you back."))
    return app.return_code or 0
