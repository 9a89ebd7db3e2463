"""The `nopserver` command."""

import asyncio
import json
import os
import socket
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from nopcore import __version__
from nopcore.decks.builtin import builtin_deck
from nopcore.decks.read import load_deck
from nopcore.errors import NopError
from nopcore.files import read_password
from nopcore.games import GAMES
from nopcore.games.deck import Deck
from nopcore.protocol import DEFAULT_PORT
from nopcore.text import clean, fold
from nopserver.banner import banner, host_and_port, invite
from nopserver.guests.web_flags import read_web_flags
from nopserver.limits import Limits
from nopserver.log import log_to_standard_error
from nopserver.net.interfaces import bind_address
from nopserver.serve import Listening, ServerConfig, serve
from nopserver.store.folder import data_folder

PORT = click.IntRange(0, 65535)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
UNCHECKED_FILE = click.Path(readable=False, path_type=Path)


@click.command(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(__version__, message="nopserver %(version)s")
@click.option(
    "--port", type=PORT, default=DEFAULT_PORT, help="For TCP and UDP; 0 picks a free one."
)
@click.option("--bind", metavar="ADDR", help="Listen on this address alone, not on all.")
@click.option("--name", help="What players see.  [default: this machine's name]")
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for keys and matches.  [default: the platform's data folder]",
)
@click.option("--password-file", type=FILE, help="Let in only those who know the password in it.")
@click.option(
    "--deck", "decks", type=FILE, multiple=True, help="Offer this deck too. May be repeated."
)
@click.option("--ssh-port", type=PORT, help="Let guests play with plain ssh, on this port.")
@click.option("--web-port", type=PORT, help="Let guests play in a browser, on this port.")
@click.option("--web-cert", type=UNCHECKED_FILE, help="Serve HTTPS with this PEM certificate.")
@click.option("--web-key", type=UNCHECKED_FILE, help="That certificate's private key.")
@click.option("--web-url", metavar="URL", help="The address that guests open, behind a proxy.")
@click.option("--metrics-port", type=PORT, help="Serve figures for Prometheus on this port.")
@click.option("--metrics-bind", metavar="ADDR", default="127.0.0.1", help="The address for those.")
@click.option(
    "--sync",
    type=click.Choice(["second", "always"]),
    default="second",
    help="How often moves are forced to the disk, against a power cut.",
)
@click.option("--no-discovery", is_flag=True, help="Do not answer searches of the LAN.")
@click.option(
    "--grace",
    type=click.IntRange(0, 86_400),
    default=int(Limits.grace_seconds),
    help="Seconds that a decision waits for someone who has gone; then a bot stands in.",
)
@click.option(
    "--max-connections", type=click.IntRange(min=1), default=Limits.connections, help="At once."
)
@click.option("--solo", is_flag=True, hidden=True)
def main(
    *,
    port: int,
    bind: str | None,
    name: str | None,
    data: Path | None,
    password_file: Path | None,
    decks: tuple[Path, ...],
    ssh_port: int | None,
    web_port: int | None,
    web_cert: Path | None,
    web_key: Path | None,
    web_url: str | None,
    metrics_port: int | None,
    metrics_bind: str,
    sync: str,
    no_discovery: bool,
    grace: int,
    max_connections: int,
    solo: bool,
) -> None:
    """Host NOP and Vaticano for your friends. It prints what they should type.

    \b
    nopserver                                  on port 5555
    nopserver --web-port 8080                  guests need only a phone
    nopserver --ssh-port 2222                  guests need only ssh
    nopserver --deck mine.xlsx --password-file secret.txt
    """
    log_to_standard_error()
    try:
        if web_port and web_port in (port, ssh_port, metrics_port):
            raise NopError("--web-port needs a port of its own, not {port}.", port=web_port)
        config = ServerConfig(
            name=clean(name or socket.gethostname())[:40],
            ip=bind_address(bind),
            port=port,
            data=data_folder(data),
            decks=_all_decks(decks),
            password=read_password(password_file) if password_file else "",
            limits=Limits(connections=max_connections, grace_seconds=grace),
            discovery=not no_discovery,
            sync_always=sync == "always",
            ssh_port=ssh_port,
            web=read_web_flags(web_port, web_url, web_cert, web_key),
            metrics=None if metrics_port is None else (bind_address(metrics_bind), metrics_port),
        )
        if solo:
            limits = replace(config.limits, tables_per_player=config.limits.tables)
            config = replace(
                config, password=sys.stdin.readline().strip(), limits=limits, solo=True
            )
        # ZeroMQ needs `add_reader`, which Windows' default loop lacks.
        with (
            suppress(KeyboardInterrupt),
            asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
        ):
            runner.run(serve(config, partial(_serve_parent if solo else _greet_host, config)))
    except NopError as error:
        if solo:
            click.echo(json.dumps({**error.values, "code": error.code, "error": str(error)}))
        click.echo(error, err=True)
        sys.exit(1)


def _all_decks(paths: Sequence[Path]) -> list[Deck]:
    decks = [builtin_deck(game) for game in GAMES]
    for path in paths:
        deck = load_deck(path)
        if any((deck.game, fold(deck.name)) == (d.game, fold(d.name)) for d in decks):
            raise NopError(
                "There is already a deck called {name}. Rename {path}.", name=deck.name, path=path
            )
        decks.append(deck)
    return decks


async def _greet_host(config: ServerConfig, listening: Listening) -> None:
    facts = [f"Keys and matches are kept in {config.data}."]
    if listening.restored:
        facts.append(f"Matches waiting for their players: {listening.restored}.")
    if config.password:
        facts.append("Players are asked for the password.")
    for deck in config.decks[len(GAMES) :]:
        facts.append(f"The deck '{deck.name}' is offered for {GAMES[deck.game].title}.")
    if listening.ssh_fingerprint:
        facts.append(f"The SSH host key is {listening.ssh_fingerprint}.")
    if config.metrics and listening.metrics_port:
        where = host_and_port(config.metrics[0], listening.metrics_port)
        facts.append(f"Metrics are at http://{where}/metrics.")
    ways_in = listening.port, listening.key, listening.ssh_port, listening.web_url
    click.echo(banner(config.ip, *ways_in, facts))
    await asyncio.Event().wait()


async def _serve_parent(config: ServerConfig, listening: Listening) -> None:
    """`nopclient solo` sends the password, reads the invite, and closes the pipe when done."""
    # On Windows, a bot's worker hangs as it starts if it inherits a pipe that is being read.
    pipe, nothing = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    click.echo(json.dumps({"invite": invite(listening.key, config.ip, listening.port)}))
    loop, orphaned = asyncio.get_running_loop(), asyncio.Event()

    def wait_for_the_end() -> None:
        with suppress(OSError):
            os.read(pipe, 1)
        loop.call_soon_threadsafe(orphaned.set)

    threading.Thread(target=wait_for_the_end, daemon=True).start()
    await orphaned.wait()
