"""The questions on the way in, line by line."""

from nopclient.address import Address
from nopclient.connection.login import Login
from nopclient.connection.plan import Plan
from nopclient.i18n import _, word_error
from nopclient.model.text.links import CODE_QUESTION, IS_THAT_YOU, IT_IS_ME, NOT_ME
from nopclient.model.text.login import (
    AS_SOMEONE_ELSE,
    IN_ANOTHER_WINDOW,
    NAME_QUESTION,
    PASSWORD_QUESTION,
    TAKE_OVER,
)
from nopclient.plain.console import Console
from nopcore.errors import NopError
from nopcore.link_codes import bare_code

PASSWORD_TRIES = 3


class PlainLogin(Login):
    """The login, with its questions line by line.

    Nobody gives up here: the end of the input is an error.
    """

    def __init__(self, console: Console, plan: Plan, address: Address) -> None:
        super().__init__(plan, address)
        self.remembers_name = self.offers_link = not console.script
        self._console = console
        self._tries = 0

    async def ask_name(self, last: str = "", refusal: NopError | None = None) -> str:
        if refusal is not None:
            if self._console.script:
                raise refusal
            self._console.say(word_error(refusal))
        while not (name := await self._console.ask(_(NAME_QUESTION))):
            pass
        return name

    async def ask_password(self, refusal: NopError, again: bool) -> str:
        self._tries += 1
        if self._tries > PASSWORD_TRIES:
            raise refusal
        if again:
            self._console.say(word_error(refusal))
        question = _(PASSWORD_QUESTION)
        try:
            return (await self._console.ask(question, secret=True)).strip()
        except NopError:
            raise refusal from None

    async def ask_if_same(self, name: str) -> bool:
        answers = [(_(NOT_ME), False), (_(IT_IS_ME), True)]
        return await self._console.choose(_(IS_THAT_YOU, name=name), answers)

    async def ask_code(self, refusal: NopError | None = None) -> str:
        if refusal is not None:
            if self._console.script:
                raise refusal
            self._console.say(word_error(refusal))
        typed = await self._console.ask(f"{_(CODE_QUESTION)} {_('An empty line goes back.')}")
        return bare_code(typed)

    async def ask_who(self, name: str) -> str:
        stated = name == self.plan.name and not self._console.terminal
        takes_over = stated or await self._console.choose(
            _(IN_ANOTHER_WINDOW, name=name),
            [(_(AS_SOMEONE_ELSE), False), (_(TAKE_OVER, name=name), True)],
        )
        return name if takes_over else await self.ask_name(name)
