"""A private server on loopback, for a match against bots. It lives as long as its client."""

import asyncio
import json
import secrets
import subprocess
import sys
import zlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

import msgspec

from nopclient.address import Address, parse_address
from nopclient.storage.files import cannot_write
from nopclient.storage.profile import Profile
from nopclient.storage.settings import UNNAMED
from nopcore.errors import ErrorCode, NopError
from nopcore.games import find_game
from nopcore.protocol.limits import TABLE_NAME_CHARS
from nopcore.protocol.requests import Join, Setup
from nopcore.text import N_, fold

SURVEY_SECONDS = 20


class LeftMatch(msgspec.Struct, frozen=True):
    """An unfinished solo match, and the folder under `solo/` that holds it."""

    folder: str
    in_use: bool
    """Another window's server has the folder."""
    table: str
    players: tuple[str, ...]

    def is_of(self, player: str) -> bool:
        return fold(player) in map(fold, self.players)


def solo_table(setup: Setup, table: str = "") -> Join:
    """The table for a solo match, filled with bots. The same setup resumes the same match."""
    game = find_game(setup.game)
    usual = setup.bots + 1 if setup.bots else game.usual_seats
    seats = usual if setup.seats is None else setup.seats
    filled = msgspec.structs.replace(setup, seats=seats, bots=seats - 1, auto=True)
    if not table:
        table = f"{game.title} solo"
        if seats != game.usual_seats or setup.options:
            table += f" {setup_number(filled)}"
    return Join(table, setup=filled)


def setup_number(setup: Setup) -> str:
    """Four digits for a table's name. Stored matches are found by it, so it must not change."""
    facts = (setup.game, setup.seats, setup.bots, setup.options)
    return _digits(msgspec.json.encode(facts, order="sorted"))


def own_table(table: str, player: str) -> str:
    """A solo table's name with its player's added, so that those who share a folder play apart."""
    name = f"{table} · {player}"
    if len(name) <= TABLE_NAME_CHARS:
        return name
    return f"{name[: TABLE_NAME_CHARS - 5].strip()} {_digits(fold(name).encode())}"


def _digits(data: bytes) -> str:
    return f"{zlib.crc32(data) % 10_000:04}"


async def left_matches(profile: Profile) -> list[LeftMatch]:
    """The unfinished solo matches. Empty if there is only one folder, as that leaves no choice."""
    folders = sorted(profile.path.glob("solo/[0-9]*"))
    if any(folder.name != "1" for folder in folders):
        with suppress(OSError, ValueError, subprocess.SubprocessError):
            survey = await asyncio.to_thread(_survey, folders)
            return msgspec.json.Decoder(LeftMatch).decode_lines(survey)
    return []


def _survey(folders: Sequence[Path]) -> bytes:
    return subprocess.check_output(
        [sys.executable, "-P", "-m", "nopserver.store.survey", *map(str, folders)],
        stdin=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        timeout=SURVEY_SECONDS,
    )


async def folders_holding(profile: Profile, table: str, player: str) -> list[str]:
    """Where this player left a match at this table. With no `player`, where anybody did."""
    matches = [
        match
        for match in await left_matches(profile)
        if match.table in (table, *(own_table(table, name) for name in match.players))
        if match.is_of(player) or not player
    ]
    return [match.folder for match in sorted(matches, key=lambda match: not match.is_of(UNNAMED))]


@asynccontextmanager
async def private_server(
    profile: Profile, decks: Sequence[Path] = (), preferred: Sequence[str] = ()
) -> AsyncIterator[Address]:
    """Run a solo server, on the first folder that is free: a `preferred` one, or 1, 2, 3..."""
    password = secrets.token_hex(16)
    for folder in chain(preferred, map(str, count(1))):
        server = _start(profile.path / "solo" / folder, decks)
        try:
            report = await asyncio.to_thread(_introduce, server, password)
            if "invite" in report:
                yield replace(parse_address(report["invite"]), password=password, private=True)
                return
            if report["code"] != ErrorCode.IN_USE:
                raise _failure(report)
        finally:
            _stop(server)


def _start(folder: Path, decks: Sequence[Path]) -> subprocess.Popen[bytes]:
    flags = ["--solo", "--bind=127.0.0.1", "--port=0", "--no-discovery", f"--data={folder}"]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "nopserver", *flags, *(f"--deck={deck}" for deck in decks)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        bufsize=0,
        start_new_session=True,
    )


def _introduce(server: subprocess.Popen[bytes], password: str) -> dict[str, str]:
    assert server.stdin is not None and server.stdout is not None
    try:
        server.stdin.write(f"{password}\n".encode())
        report: dict[str, str] = json.loads(server.stdout.readline())
    except (OSError, ValueError):
        raise NopError(
            N_("The private server did not start. Run nopserver to see why."), code=ErrorCode.SOLO
        ) from None
    return report


def _failure(report: dict[str, str]) -> NopError:
    """The server's failure as a player is told it. Its own words advise `--data`, in English."""
    if report["code"] == ErrorCode.DAMAGED:
        return NopError(
            N_("Your solo matches in {path} are damaged. Move that file away to start afresh."),
            code=ErrorCode.HOME,
            path=report["path"],
        )
    if "path" in report and "why" in report:
        return cannot_write(Path(report["path"]), report["why"])
    return NopError(report["error"], code=ErrorCode(report["code"]))


def _stop(server: subprocess.Popen[bytes]) -> None:
    """Stop the server by closing its input, as also happens when a client is killed."""
    with server:
        assert server.stdin is not None
        server.stdin.close()
        try:
            server.wait(5)
        except subprocess.TimeoutExpired:
            server.kill()
