"""Getting in: a name, perhaps a password, and what to do about another window of one's own."""

from abc import ABC, abstractmethod
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

from nopclient.address import Address
from nopclient.connection.client import Client, check_reachable
from nopclient.connection.plan import Plan
from nopclient.storage.settings import SettingsFile
from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.names import player_name
from nopcore.protocol.requests import Create, Join
from nopcore.protocol.setups import table_options, table_size
from nopcore.text import fold


class Login(ABC):
    """The way in to a server: a name, perhaps a password, and a second window of one's own.

    What the command line stated is not asked again: its refusal is an error. But someone whose
    name is in use is asked whether it is theirs.

    A front end puts the questions. None for an answer means that the player gave up.
    """

    remembers_name = True
    offers_link = True

    def __init__(self, plan: Plan, address: Address) -> None:
        self.plan, self._address = plan, address

    @abstractmethod
    async def ask_name(self, last: str = "", refusal: NopError | None = None) -> str | None:
        """Ask for a name. `last` is the one that would not do, if one has been tried."""

    @abstractmethod
    async def ask_password(self, refusal: NopError, again: bool) -> str | None: ...

    @abstractmethod
    async def ask_who(self, name: str) -> str | None:
        """Ask who this is, as another window is here under the name. The same name takes over."""

    @abstractmethod
    async def ask_if_same(self, name: str) -> bool:
        """Whether the player is the one who is here under this name, on another device."""

    @abstractmethod
    async def ask_code(self, refusal: NopError | None = None) -> str:
        """The code that links this device. Empty to go back."""

    async def enter(self) -> Client | None:
        """A connected client, or None if the player gave up."""
        address, plan = self._address, self.plan
        name = plan.name or plan.profile.settings.current.name or await self._first_name()
        link_code = plan.link_code
        while name is not None:
            try:
                client = Client(plan.profile, address, name, plan.relay, link_code)
                welcome = await client.connect()
            except NopError as error:
                if link_code and error.code in (ErrorCode.LINK, ErrorCode.MERGE):
                    link_code = await self.ask_code(error)
                elif "link" in error.values and self.offers_link:
                    # The name is in use, and this server can link devices.
                    if await self.ask_if_same(error.values.get("name", name)):
                        link_code = await self.ask_code()
                    else:
                        name = await self.ask_name(name)
                elif error.code == ErrorCode.NAME and (plan.guest or name != plan.name):
                    name = await self.ask_name(name, error)
                elif error.code == ErrorCode.PASSWORD and not self._address.password:
                    password = await self.ask_password(error, again=bool(address.password))
                    if password is None:
                        return None
                    address = replace(address, password=password)
                else:
                    raise
                continue
            async with AsyncExitStack() as unless_kept:
                unless_kept.push_async_callback(client.aclose)
                # A guest's other window is most often the one that was just cut off.
                twice = welcome.elsewhere and not (plan.guest or link_code)
                name = await self.ask_who(welcome.name) if twice else welcome.name
                if name == welcome.name:
                    self._remember(name if fold(name) == fold(client.key_name) else client.key_name)
                    unless_kept.pop_all()
                    return client
        return None

    async def _first_name(self) -> str | None:
        """Ask for a name, but only once the server answers and the flags are found sound."""
        address, entrance = self._address, self.plan.entrance
        if isinstance(entrance, (Create, Join)) and entrance.setup is not None:
            table_options(entrance.setup)
            table_size(entrance.setup)
        if not address.private:
            await check_reachable(self.plan.profile, address)
        return await self.ask_name()

    def _remember(self, name: str) -> None:
        settings = self.plan.profile.settings
        # Another window may have saved a name since this one opened.
        if self.remembers_name and not usable_name(SettingsFile(settings.path).current.name):
            settings.change(name=name)
        if not (self._address.private or self.plan.guest):
            settings.remember_host(str(self._address))


def usable_name(name: str) -> str:
    """The name as others would see it; empty if no server would take it."""
    with suppress(NopError):
        return player_name(name)
    return ""
