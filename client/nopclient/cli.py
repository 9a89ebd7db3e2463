"""The `nopclient` command. Front ends are imported when chosen, as Textual is slow to load."""

import os
import shlex
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import click

from nopclient.address import parse_address
from nopclient.connection import run_loop
from nopclient.connection.client import check_reachable
from nopclient.connection.plan import Plan
from nopclient.connection.session import Entrance
from nopclient.connection.solo import solo_table
from nopclient.i18n import (
    LANGUAGES,
    _,
    locale_language,
    ngettext,
    set_language,
    word_error,
    word_fault,
)
from nopclient.storage.guest import GuestProfile, discreetly, door_link, door_relay
from nopclient.storage.profile import Profile
from nopcore import __version__
from nopcore.errors import NopError
from nopcore.files import read_password
from nopcore.games import DEFAULT_GAME, GAMES
from nopcore.options import split_pairs
from nopcore.protocol import DEFAULT_PORT
from nopcore.protocol.names import player_name, table_name
from nopcore.protocol.requests import Create, Join, Setup
from nopcore.protocol.tournaments import EnterTournament
from nopcore.record import MAX_BYTES, load_record
from nopcore.startup import importing
from nopcore.text import N_

F = TypeVar("F", bound=Callable[..., Any])
GAME = click.Choice(list(GAMES), case_sensitive=False)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

language_flag = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The language. By default, the one in your settings, else your locale's.",
)
plain_flag = click.option(
    "--plain", is_flag=True, help="Sentences and numbered choices, line by line."
)


def table_flags(command: F) -> F:
    flags = (
        click.option("--name", help="Play under this name. Each name has a key of its own."),
        language_flag,
        plain_flag,
        click.option("--json", "as_json", is_flag=True, help="JSON lines, for a bot."),
        click.option("--table", help="Go back to this table, or join it, or create it."),
        click.option("--game", type=GAME, help=f"A new table's game.  [default: {DEFAULT_GAME}]"),
        click.option("--seats", type=int, help="A new table's number of seats."),
        click.option("--bots", type=int, default=0, help="How many of those are bots."),
        click.option(
            "--option",
            "options",
            multiple=True,
            metavar="K=V",
            help="A new table's option, such as level=hard, pace=0, clock=30 or target=5.",
        ),
    )
    for flag in reversed(flags):
        command = flag(command)
    return command


class _Commands(click.Group):
    """The command group, which turns an error into one sentence and an exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except NopError as error:
            # A guest is shown nothing of standard error.
            click.echo(word_error(error), err=not ctx.meta.get("guest"))
            ctx.exit(1)
        except KeyboardInterrupt:
            ctx.exit(130)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            click.echo(word_fault(error), err=True)
            ctx.exit(1)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="nopclient %(version)s")
@language_flag
@click.pass_context
def main(ctx: click.Context, lang: str | None) -> None:
    """Play NOP and Vaticano. With no command, this opens the start screen.

    \b
    nopclient tutorial              learn a game in five minutes
    nopclient solo --game vaticano  play against a bot
    nopclient daily                 play today's deal
    nopclient connect attic         join the server on the machine "attic"
    """
    if ctx.invoked_subcommand is None:
        profile = _profile(lang)
        _need_terminal()
        with importing():
            from nopclient.tui.main import run_start

        _after_the_app(run_start(profile))


@main.command()
@click.argument("address", nargs=-1, required=True, metavar="[KEY@]HOST[:PORT]")
@table_flags
@click.option("--watch", is_flag=True, help="Watch that table, and take no seat.")
@click.option(
    "--tournament", metavar="NAME", help="Enter it if it is open, wait, and play your next match."
)
@click.option("--code", default="", help="The join code of a private table.")
@click.option("--password-file", type=FILE, help="The server's password. Or set NOP_PASSWORD.")
@click.option("--guest", is_flag=True, hidden=True)
def connect(
    address: tuple[str, ...], code: str, password_file: Path | None, guest: bool, **flags: Any
) -> None:
    """Join a server, and meet in its lobby.

    \b
    nopclient connect attic
    nopclient connect 192.168.1.20:6000 --name Anna
    nopclient connect attic --table Friday --seats 4 --bots 2
    nopclient connect attic --tournament Cup
    """
    click.get_current_context().meta["guest"] = guest
    profile = _profile(flags["lang"], guest)
    password = read_password(password_file) if password_file else os.environ.get("NOP_PASSWORD", "")
    server = replace(parse_address(" ".join(address)), password=password)
    setup, table = _setup(flags), flags["table"]
    entrance: Entrance | None = None
    if (tournament := flags["tournament"]) is not None:
        if (
            table is not None
            or code
            or flags["watch"]
            or flags["game"]
            or setup != Setup(DEFAULT_GAME)
        ):
            raise click.UsageError(_("A tournament sets up its own tables: give only its name."))
        entrance = EnterTournament(table_name(tournament), ready=True)
    elif table is not None or code:
        name = "" if table is None else table_name(table)
        entrance = Join(name, code, flags["watch"], None if code else setup)
    elif flags["watch"]:
        raise click.UsageError(_("--watch needs --table or --code."))
    elif flags["game"] or setup != Setup(DEFAULT_GAME):
        entrance = Create("", setup)
    relay, link = (door_relay(), door_link()) if guest else (None, "")
    with discreetly() if guest else nullcontext():
        plan = Plan(profile, server, _name(flags), entrance, guest=guest, relay=relay, link=link)
        _play(plan, flags)


@main.command()
@table_flags
@click.option("--watch", is_flag=True, hidden=True)
@click.option("--deck", "decks", type=FILE, multiple=True, help="Play with a deck of your own.")
def solo(decks: tuple[Path, ...], **flags: Any) -> None:
    """Play against bots. The same command resumes a match that you left.

    \b
    nopclient solo --bots 3 --option level=hard
    nopclient solo --game vaticano --option side=shadows
    """
    profile = _profile(flags["lang"])
    if flags["watch"]:
        raise click.UsageError(_("A solo match has no spectators: leave out --watch."))
    if decks:
        _choose_deck(decks, flags)
    table = "" if flags["table"] is None else table_name(flags["table"])
    _play(Plan(profile, None, _name(flags), solo_table(_setup(flags), table), decks), flags)


@main.command()
@click.argument("which", type=GAME, required=False, metavar="[GAME]")
@click.option("--game", type=GAME, help="The same as GAME.")
@language_flag
@plain_flag
def tutorial(which: str | None, game: str | None, lang: str | None, plain: bool) -> None:
    """Learn a game by playing a short match."""
    profile = _profile(lang)
    if _is_plain(plain):
        from nopclient import plain as plain_mode

        return run_loop(plain_mode.run_tutorial(profile, which or game))
    _need_terminal()
    from nopclient.tui.main import run_tutorial

    sys.exit(run_tutorial(profile, which or game))


@main.command()
@click.option("--game", type=GAME, help="Only this game's deal.")
@click.option("--name", help="Play under this name. Each name has a first try of its own.")
@language_flag
@plain_flag
def daily(game: str | None, lang: str | None, plain: bool, **flags: Any) -> None:
    """Play today's deal, which is the same for everyone. Your first try counts."""
    from nopclient.model.daily.page import DailyPanel
    from nopclient.model.daily.tries import DailyTries

    profile, name = _profile(lang), _name(flags)
    if name and not profile.settings.current.name:
        profile.settings.change(name=name)
    panel = DailyPanel(DailyTries(profile, name), [game] if game else list(GAMES))
    if _is_plain(plain):
        from nopclient import plain as plain_mode

        return run_loop(plain_mode.run_layer(profile, panel))
    _need_terminal()
    from nopclient.tui.main import run_layer

    status = run_layer(profile, panel)
    # Where it can be selected, as the app takes the mouse.
    for line in panel.lines_to_share():
        click.echo(line)
    sys.exit(status)


@main.command()
@click.option(
    "--port",
    "ports",
    type=click.IntRange(1, 65535),
    multiple=True,
    default=[DEFAULT_PORT],
    show_default=True,
    help="The port to search. May be repeated.",
)
@language_flag
def discover(ports: tuple[int, ...], lang: str | None) -> None:
    """List the servers on the LAN."""
    from nopclient.connection import discovery

    _profile(lang)
    servers = run_loop(discovery.discover(ports))
    if not servers:
        click.echo(_("No server answered. Ask the host for the address in its banner."))
    for server in servers:
        facts = [
            ngettext("{n} table", "{n} tables", server.tables),
            ngettext("{n} player", "{n} players", server.players),
            *([_("password")] if server.password else []),
        ]
        # On a line of its own, so that nobody pastes a stranger's text into a shell.
        click.echo(f"{server.name}: {', '.join(facts)}")
        click.echo(f"  nopclient connect {shlex.quote(str(server.address))}")


@main.command()
@click.argument("file", type=FILE)
@language_flag
@plain_flag
def replay(file: Path, lang: str | None, plain: bool) -> None:
    """Step through a saved match."""
    profile = _profile(lang)
    with file.open("rb") as stream:
        record = load_record(stream.read(MAX_BYTES + 1))
    if _is_plain(plain):
        from nopclient import plain as plain_mode

        return run_loop(plain_mode.run_replay(profile, record))
    from nopclient.tui.main import run_replay

    _need_terminal()
    sys.exit(run_replay(profile, record))


@main.command("record")
@click.option("--name", help="Whose record. By default, that of the name in your settings.")
@language_flag
@plain_flag
def your_record(lang: str | None, plain: bool, **flags: Any) -> None:
    """See your wins and streaks, and review your past matches."""
    from nopclient.model.your_record.own_matches import OwnMatches
    from nopclient.model.your_record.page import YourRecordPanel

    profile = _profile(lang)
    panel = YourRecordPanel(OwnMatches(profile, _name(flags)))
    if _is_plain(plain):
        from nopclient import plain as plain_mode

        return run_loop(plain_mode.run_layer(profile, panel))
    _need_terminal()
    from nopclient.tui.main import run_layer

    sys.exit(run_layer(profile, panel))


def _profile(lang: str | None, guest: bool = False) -> Profile:
    profile = GuestProfile() if guest else Profile()
    lang = lang or click.get_current_context().find_root().params["lang"]
    set_language(lang or profile.settings.current.language or locale_language())
    return profile


def _name(flags: dict[str, Any]) -> str:
    return "" if flags["name"] is None else player_name(flags["name"])


def _setup(flags: dict[str, Any]) -> Setup:
    options = split_pairs(flags["options"])
    return Setup(flags["game"] or DEFAULT_GAME, flags["seats"], flags["bots"], options)


def _choose_deck(paths: Sequence[Path], flags: dict[str, Any]) -> None:
    """Someone who names a deck means to play with it."""
    from nopcore.decks.read import load_deck

    try:
        decks = [load_deck(path) for path in paths]
    except NopError as error:
        raise click.ClickException(_(error.template, **error.values)) from None
    for deck in decks:
        if flags["game"] in (None, deck.game):
            flags["game"], flags["options"] = deck.game, (f"deck={deck.name}", *flags["options"])
            return


def _play(plan: Plan, flags: dict[str, Any]) -> None:
    if flags["as_json"] and flags["plain"]:
        raise click.UsageError(_("Choose either --plain or --json."))
    if flags["as_json"]:
        from nopclient.jsonl.main import run

        if problem := plan.profile.settings.problem:
            click.echo(word_error(problem), err=True)
        run_loop(run(plan))
    elif _is_plain(flags["plain"]):
        _play_plain(plan)
    else:
        if plan.address is not None and not os.isatty(0):
            # A server that cannot be reached is a better thing to hear of than a missing terminal.
            run_loop(check_reachable(plan.profile, plan.address))
        _need_terminal()
        with importing():
            from nopclient.tui.main import run_plan

        _after_the_app(run_plan(plan))


def _is_plain(asked: bool) -> bool:
    return asked or os.environ.get("TERM") == "dumb"


def _after_the_app(outcome: int | Plan) -> None:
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
