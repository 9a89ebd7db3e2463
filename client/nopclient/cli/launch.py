"""Choosing a front end and running it. Each is imported when chosen, as Textual is slow to load."""

import os
import sys
from typing import TYPE_CHECKING

import click

from nopclient.cli.flags import (
    TableFlags,
)
from nopclient.connection import run_loop
from nopclient.connection.client import check_reachable
from nopclient.connection.plan import Plan
from nopclient.i18n import (
    _,
    word_error,
)
from nopclient.storage.profile import Profile
from nopcore.errors import NopError
from nopcore.startup import importing
from nopcore.text import N_

if TYPE_CHECKING:
    from nopclient.model.panel import Layer


def show_start_screen(profile: Profile) -> None:
    _need_terminal()
    with importing():
        from nopclient.tui.main import run_start

    _after_the_app(run_start(profile))


def play(plan: Plan, flags: TableFlags) -> None:
    if flags.as_json and flags.plain:
        raise click.UsageError(_("Choose either --plain or --json."))
    if flags.as_json:
        from nopclient.jsonl.main import run

        if problem := plan.profile.settings.problem:
            click.echo(word_error(problem), err=True)
        run_loop(run(plan))
    elif is_plain(flags.plain):
        _play_plain(plan)
    else:
        if plan.address is not None and not os.isatty(0):
            # A server that cannot be reached is a better thing to hear of than a missing terminal.
            run_loop(check_reachable(plan.profile, plan.address))
        _need_terminal()
        with importing():
            from nopclient.tui.main import run_plan

        _after_the_app(run_plan(plan))


def teach(profile: Profile, game: str | None, plain: bool) -> int:
    """Run a tutorial, and give the exit status."""
    if is_plain(plain):
        from nopclient import plain as plain_mode

        run_loop(plain_mode.run_tutorial(profile, game))
        return 0
    _need_terminal()
    from nopclient.tui.main import run_tutorial

    return run_tutorial(profile, game)


def show_layer(profile: Profile, layer: "Layer", plain: bool) -> int:
    """Show a panel or an overlay with no server, and give the exit status."""
    if is_plain(plain):
        from nopclient import plain as plain_mode

        run_loop(plain_mode.run_layer(profile, layer))
        return 0
    _need_terminal()
    from nopclient.tui.main import run_layer

    return run_layer(profile, layer)


def is_plain(asked: bool) -> bool:
    return asked or os.environ.get("TERM") == "dumb"


def _after_the_app(outcome: int | Plan) -> None:
    """The app ends with an exit status, or hands its visit over to the plain mode."""
    if isinstance(outcome, int):
        sys.exit(outcome)
    _play_plain(outcome)


def _play_plain(plan: Plan) -> None:
    from nopclient import plain

    run_loop(plain.run(plan))


def _need_terminal() -> None:
    if not os.isatty(0):
        raise NopError(
            N_("The app needs a terminal. To play through a pipe, use --plain or --json.")
        )
