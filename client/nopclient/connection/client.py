"""The headless client: a `Session` on a real connection, which it keeps alive."""

import asyncio
import os
import time
from contextlib import suppress
from random import Random
from typing import Self

from nopclient.address import Address
from nopclient.connection.backoff import Backoff
from nopclient.connection.dial import dial, no_answer
from nopclient.connection.events import ClientEvent, Online
from nopclient.connection.link import Link
from nopclient.connection.session import Entrance, Session
from nopclient.connection.solo import own_table
from nopclient.storage.profile import Profile
from nopcore.errors import ErrorCode, NopError
from nopcore.protocol import limits
from nopcore.protocol.features import Feature
from nopcore.protocol.keys import KEY_BYTES
from nopcore.protocol.names import player_name
from nopcore.protocol.players import Renamed
from nopcore.protocol.replies import Welcome
from nopcore.protocol.requests import Browse, Command, Join, Leave, Relay
from nopcore.protocol.tournaments import EnterTournament
from nopcore.text import N_

FIRST_TRY_SECONDS = 4.0
LINGER_MS = 500
MOST_NEW_NAMES = 5
"""How many key files a server can bring about in one visit, by renaming its player."""

_PASSING = {
    ErrorCode.UNREACHABLE,
    ErrorCode.UNKNOWN_HOST,
    ErrorCode.NOT_NOP,
    ErrorCode.NO_KEY,
    ErrorCode.BUSY,
}
"""Troubles that a later try may not have."""


async def check_reachable(profile: Profile, address: Address) -> None:
    """Raise what connecting would, but as nobody: no key is made, and no name is taken."""
    key = address.key or profile.pinned(address)
    (await dial(address, key, os.urandom(KEY_BYTES), FIRST_TRY_SECONDS)).close()


class Client:
    """A connection to a server that mends itself. Iterate over it for its events.

    Iterating raises `NopError` when the client cannot go on; a lost connection is only an event.
    """

    def __init__(
        self,
        profile: Profile,
        address: Address,
        name: str,
        relay: Relay | None = None,
        link_code: str = "",
    ) -> None:
        self.profile, self.address = profile, address
        self._events: asyncio.Queue[ClientEvent | Exception] = asyncio.Queue()
        self.key_name = name = player_name(name)
        """The name under which the profile has the key. The server may know us by another."""
        self._names_shared = 0
        self.session = Session(
            name,
            address.password,
            profile,
            self._hear,
            relay=relay,
            device=profile.device,
            link=link_code,
        )
        self._secret_key = profile.secret_key(name)
        self._server_key = address.key or profile.pinned(address)
        self._link: Link | None = None
        self._keep_alive_task: asyncio.Task[None] | None = None
        self._spoke = 0.0

    async def connect(self) -> Welcome:
        """Log in. An error's `code` is `name` or `password` if another of those might do."""
        await self._open(FIRST_TRY_SECONDS)
        self._keep_alive_task = asyncio.create_task(self._keep_alive())
        self._share_key()
        assert self.session.welcome is not None
        return self.session.welcome

    async def aclose(self) -> None:
        await self._stop_keeping_alive()
        if self._link is not None:
            # Otherwise a table that has not begun would wait for someone who has quit.
            # We may have a seat at one that we have not yet heard of.
            table = self.session.table
            if self.session.online and (table is None or table.phase != "playing"):
                self.send(Leave())
            self._link.close(LINGER_MS)

    async def suspend(self) -> None:
        """Be away until `resume`, as if the connection were lost. Any seat is kept."""
        await self._stop_keeping_alive()
        self._hang_up()

    def resume(self) -> None:
        if self._keep_alive_task is not None and self._keep_alive_task.done():
            self._keep_alive_task = asyncio.create_task(self._keep_alive())

    def arrive(self, entrance: Entrance | None = None) -> None:
        """Go to the table that was asked for, else back to one's seat, else to the lobby."""
        tables = self.session.welcome.waiting_tables if self.session.welcome else ()
        if self.address.private and isinstance(entrance, Join) and entrance.setup is not None:
            entrance = Join(own_table(entrance.table, self.session.name), setup=entrance.setup)
        if isinstance(entrance, EnterTournament):
            self._enter(entrance)
        else:
            self.send(entrance or (Join(tables[0]) if tables else Browse()))

    def _enter(self, tournament: EnterTournament) -> None:
        """Enter a tournament, and wait in the lobby to be called."""
        welcome = self.session.welcome
        if welcome is not None and Feature.TOURNAMENTS not in welcome.features:
            raise NopError(
                N_("This server is too old for tournaments. Ask its host to upgrade."),
                code=ErrorCode.VERSION,
            )
        self.send(tournament)
        self.send(Browse())

    def send(self, command: Command) -> None:
        self.session.request(command)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> ClientEvent:
        event = await self._events.get()
        if isinstance(event, Exception):
            raise event
        return event

    def _hear(self, event: ClientEvent) -> None:
        if isinstance(event, Renamed | Online):
            self._share_key()
        self._events.put_nowait(event)

    def _share_key(self) -> None:
        """Store the key under a player's new name too, so that they can come under either."""
        name = self.session.name
        # A name such as "Ada (2)" lasts only while a namesake is here.
        lasting = not name.endswith(")")
        if name != self.key_name and lasting and self._names_shared < MOST_NEW_NAMES:
            self._names_shared += self.profile.share_key(self.key_name, name)

    async def _open(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        self._link = link = await dial(self.address, self._server_key, self._secret_key, seconds)
        try:
            if not self.address.private and self._keep_alive_task is None:
                self.profile.pin(self.address, link.server_key)
            self._server_key = link.server_key
            self.session.connected(self._write)
            while not self.session.online:
                data = await link.receive(max(0.3, deadline - time.monotonic()))
                if data is None:
                    raise ConnectionError
                self.session.receive(data)
        except BaseException as error:
            link.close()
            if isinstance(error, ConnectionError):
                raise no_answer(self.address) from None
            raise

    def _write(self, data: bytes) -> None:
        if self._link is not None:
            self._spoke = time.monotonic()
            self._link.send(data)

    async def _keep_alive(self) -> None:
        try:
            while self._link is not None:
                if not self.session.online:
                    await self._reconnect()
                with suppress(ConnectionError):
                    await self._listen(self._link)
                self._hang_up()
        except Exception as error:
            self._events.put_nowait(error)

    async def _stop_keeping_alive(self) -> None:
        if self._keep_alive_task is not None:
            self._keep_alive_task.cancel()
            await asyncio.wait([self._keep_alive_task])

    def _hang_up(self) -> None:
        if self._link is not None:
            self._link.close()
        self.session.disconnected()

    async def _listen(self, link: Link) -> None:
        """Receive and ping, until the server has been silent for too long."""
        heard = pinged = time.monotonic()
        while True:
            due = min(self._spoke, max(heard, pinged)) + limits.PING_SECONDS
            data = await link.receive(due - time.monotonic())
            now = time.monotonic()
            if data is not None:
                heard = now
                self.session.receive(data)
                # Polling does not yield while messages wait, and the front end needs its turn.
                await asyncio.sleep(0)
            elif now - heard > limits.SILENCE_SECONDS:
                return
            if now >= due:
                pinged = now
                self.session.ping()

    async def _reconnect(self) -> None:
        backoff = Backoff(self.session.crowd, Random())
        while True:
            await asyncio.sleep(backoff.wait())
            began = time.monotonic()
            try:
                return await self._open(limits.SILENCE_SECONDS)
            except NopError as error:
                if self.address.private and error.code == ErrorCode.UNREACHABLE:
                    raise NopError(
                        N_("The private server has stopped. Start again to go on with the match."),
                        code=ErrorCode.SOLO,
                    ) from None
                if error.code not in _PASSING:
                    raise
            backoff.failed(time.monotonic() - began)
