"""Getting in: a name, perhaps a password, and what to do about another window of one's own."""

import getpass
import os
from contextlib import suppress
from dataclasses import replace
from itertools import count

from nopclient.address import Address
from nopclient.app.sheets.choice import Choice
from nopclient.app.sheets.question import Question
from nopclient.app.window import Window
from nopclient.client import FIRST_TRY_SECONDS, Client
from nopclient.i18n import _
from nopclient.net.dial import dial
from nopclient.plan import Plan
from nopclient.settings import SettingsFile
from nopcore.errors import NopError
from nopcore.protocol import limits
from nopcore.protocol.keys import KEY_BYTES
from nopcore.protocol.names import player_name
from nopcore.protocol.requests import Create, Join
from nopcore.protocol.setups import table_options, table_size
from nopcore.text import fold

EARLIER_NAMES = 5


class Door:
    """What the command line stated is not asked again: its refusal is an error."""

    def __init__(self, app: Window, plan: Plan, address: Address) -> None:
        self._app, self._plan, self._address = app, plan, address
        self._stay = not app.has_start_screen
        self._tried: set[str] = set()

    async def enter(self) -> Client | None:
        """A connected client, or None if the player gave up."""
        address, plan = self._address, self._plan
        name = plan.name or _usable(plan.home.settings.current.name) or await self._first_name()
        while name is not None:
            self._tried.add(fold(name))
            client = Client(plan.home, address, name)
            try:
                welcome = await client.connect()
            except NopError as error:
                if error.code == "name" and (plan.guest or name != plan.name):
                    name = await self._ask_name(self._other_name(name), self._app.word(error))
                elif error.code == "password" and not self._address.password:
                    password = await self._ask_password(error if address.password else None)
                    if password is None:
                        return None
                    address = replace(address, password=password)
                else:
                    raise
                continue
            try:
                # A guest's other window is most often the one that was just cut off.
                choice = (
                    await self._second_window(name)
                    if welcome.elsewhere and not plan.guest
                    else name
                )
            except BaseException:
                await client.aclose()
                raise
            if choice == name:
                self._remember(name)
                return client
            await client.aclose()
            name = choice
        return None

    async def _first_name(self) -> str | None:
        """Nobody should think up a name only to hear of a missing server or a wrong flag."""
        address, entrance = self._address, self._plan.entrance
        if isinstance(entrance, (Create, Join)) and entrance.setup is not None:
            table_options(entrance.setup)
            table_size(entrance.setup)
        if not address.private:
            key = address.key or self._plan.home.pinned(address)
            (await dial(address, key, os.urandom(KEY_BYTES), FIRST_TRY_SECONDS)).close()
        return await self._ask_name("" if self._plan.guest else _login_name())

    async def _ask_name(self, offer: str, trouble: str = "") -> str | None:
        text = _("What should other players call you?")
        return await self._app.push_screen_wait(
            Question(
                _("Your name"), text, player_name, value=offer, trouble=trouble, stay=self._stay
            )
        )

    async def _ask_password(self, error: NopError | None) -> str | None:
        text = _("This server has a password. Its host can tell you what it is.")
        trouble = self._app.word(error) if error else ""
        return await self._app.push_screen_wait(
            Question(_("Password"), text, str.strip, trouble=trouble, secret=True, stay=self._stay)
        )

    async def _second_window(self, name: str) -> str | None:
        earlier = [other for other in self._plan.home.names() if fold(other) not in self._tried]
        about = _("A name that was used on this machine before.")
        answers = [
            (_("Join as someone else"), _("Both windows play, each under its own name."), ""),
            *((_("Join as {name}", name=other), about, other) for other in earlier[:EARLIER_NAMES]),
            (_("Take over here as {name}", name=name), _("Your seat moves to this window."), name),
        ]
        lead = _("{name} is already on this server, in another window.", name=name)
        choice = await self._app.push_screen_wait(
            Choice(_("Who is playing?"), lead, answers, self._stay)
        )
        return await self._ask_name(self._other_name(name)) if choice == "" else choice

    def _other_name(self, name: str) -> str:
        stem = name.rstrip("0123456789 ")[: limits.NAME_CHARS - 3]
        offers = (f"{stem} {number}".strip() for number in count(2))
        return next(offer for offer in offers if fold(offer) not in self._tried)

    def _remember(self, name: str) -> None:
        settings = self._plan.home.settings
        # Another window may have saved a name since this one opened.
        if not _usable(SettingsFile(settings.path).current.name):
            settings.change(name=name)
        if not (self._address.private or self._plan.guest):
            settings.remember_host(str(self._address))


def _usable(name: str) -> str:
    with suppress(NopError):
        return player_name(name)
    return ""


def _login_name() -> str:
    """An offer that Enter or a click accepts, and that typing replaces."""
    with suppress(OSError, KeyError):
        return _usable(getpass.getuser().capitalize())
    return ""
