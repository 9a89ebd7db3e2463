"""What the command line asked for, which each front end carries out in its own way."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from nopclient.address import Address
from nopclient.connection.client import Client
from nopclient.connection.session import Entrance
from nopclient.connection.solo import folders_holding, private_server, solo_table
from nopclient.storage.profile import Profile
from nopcore.games import DEFAULT_GAME
from nopcore.protocol.requests import Join, Relay, Setup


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
    relay: Relay | None = None
    """That guest's own address, which the door vouches for."""
    link_code: str = ""
    """A code that the guest gave the door, which links them to a player."""

    def resumed(self, client: Client | None) -> "Plan":
        """This plan for another front end to go on with: as the same player, in the same match."""
        plan = self
        if self.address is None and self.entrance is None:
            plan = replace(plan, entrance=solo_table(Setup(DEFAULT_GAME)))
        if client is None:
            return plan
        name, table = client.session.name, client.session.table
        if table is not None and table.phase == "playing":
            watching = all(seat.name != name for seat in table.seats)
            plan = replace(plan, entrance=Join(table.name, table.code, watching))
        return replace(
            plan, name=client.key_name, link_code="", address=self.address and client.address
        )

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
