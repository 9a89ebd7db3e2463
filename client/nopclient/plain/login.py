"""The questions on the way in, line by line."""

from nopclient.address import Address
from nopclient.connection.login import Login
from nopclient.connection.plan import Plan
from nopclient.i18n import _, word_error
from nopclient.model.text.links import CODE_QUESTION, IS_THAT_YOU, IT_IS_ME, NOT_ME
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
        while not (name := await self._console.ask(_("What should other players call you?"))):
            pass
        return name

    async def ask_password(self, refusal: NopError, again: bool) -> str:
        self._tries += 1
        if self._tries > PASSWORD_TRIES:
            raise refusal
        if again:
            self._console.say(word_error(refusal))
        question = _("This server has a password. Its host can tell you what it is.")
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
            _("{name} is already on this server, in another window.", name=name),
            [(_("Join as someone else"), False), (_("Take over here as {name}", name=name), True)],
        )
        return name if takes_over else await self.ask_name(name)
