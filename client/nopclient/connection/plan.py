"""What the command line asked for, which each front end carries out in its own way."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from nopclient.address import Address
from nopclient.connection.session import Entrance
from nopclient.connection.solo import folders_holding, private_server
from nopclient.storage.profile import Profile
from nopcore.protocol.requests import Join


@dataclass(frozen=True)
class Plan:
    """Where to connect, as whom, and which table to go to."""

    profile: Profile
    address: Address | None = None
    """None for solo play."""
    name: str = ""
    """From `--name`. Else the remembered one is used, or the player is asked."""
    entrance: Entrance | None = None
    decks: tuple[Path, ...] = ()
    guest: bool = False
    """An SSH guest, who may reach this server and nothing else, and is shown no path."""

    @asynccontextmanager
    async def server(self) -> AsyncIterator[Address]:
        if self.address is not None:
            yield self.address
            return
        folders = []
        if isinstance(self.entrance, Join):
            name = self.name or self.profile.settings.current.name
            folders = await folders_holding(self.profile, self.entrance.table, name)
        async with private_server(self.profile, self.decks, folders) as address:
            yield address
