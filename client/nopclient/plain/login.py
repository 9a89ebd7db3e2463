"""Getting in: the name, the password, and the offer to be someone else in a second terminal."""

import os
from dataclasses import replace

from nopclient.address import Address
from nopclient.client import FIRST_TRY_SECONDS, Client
from nopclient.i18n import _, word_error
from nopclient.net.dial import dial
from nopclient.plain.console import Console
from nopclient.plan import Plan
from nopclient.settings import SettingsFile
from nopcore.errors import NopError
from nopcore.protocol.keys import KEY_BYTES

PASSWORD_TRIES = 3


async def log_in(plan: Plan, address: Address, console: Console) -> Client:
    """What the command line stated is not asked again: its refusal is an error."""
    name = plan.name or plan.home.settings.current.name
    tries = 0 if address.password else PASSWORD_TRIES
    if not name and not address.private:
        # Nobody should think up a name only to hear that the server is not there.
        key = address.key or plan.home.pinned(address)
        (await dial(address, key, os.urandom(KEY_BYTES), FIRST_TRY_SECONDS)).close()
    while True:
        while not name:
            name = await console.ask(_("What should other players call you?"))
        try:
            client = Client(plan.home, address, name)
            welcome = await client.connect()
        except NopError as error:
            if error.code == "name" and not console.script and (plan.guest or name != plan.name):
                console.say(word_error(error))
                name = ""
            elif error.code == "password" and tries:
                password = await _ask_password(console, error, again=tries < PASSWORD_TRIES)
                address, tries = replace(address, password=password), tries - 1
            else:
                raise
            continue
        decided = plan.guest or (name == plan.name and not console.terminal)
        try:
            if not welcome.elsewhere or decided or await _takes_over(console, welcome.name):
                _remember(plan, address, "" if console.script else welcome.name)
                return client
        except BaseException:
            await client.aclose()
            raise
        await client.aclose()
        name = ""


async def _ask_password(console: Console, refusal: NopError, again: bool) -> str:
    if again:
        console.say(word_error(refusal))
    question = _("This server has a password. Its host can tell you what it is.")
    try:
        return (await console.ask(question, secret=True)).strip()
    except NopError:
        raise refusal from None


async def _takes_over(console: Console, name: str) -> bool:
    return await console.choose(
        _("{name} is already on this server, in another window.", name=name),
        [(_("Join as someone else"), False), (_("Take over here as {name}", name=name), True)],
    )


def _remember(plan: Plan, address: Address, name: str) -> None:
    settings = plan.home.settings
    # Another window may have saved a name since this one opened.
    if name and not SettingsFile(settings.path).current.name:
        settings.change(name=name)
    if not (address.private or plan.guest):
        settings.remember_host(str(address))
