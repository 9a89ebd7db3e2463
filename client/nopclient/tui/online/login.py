"""The questions on the way in, as popups. These are imported late, as most visits need none."""

import getpass
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from nopclient.address import Address
from nopclient.connection.login import Login, usable_name
from nopclient.connection.plan import Plan
from nopclient.i18n import _
from nopclient.model.controls import Choice
from nopclient.model.text.links import CODE_QUESTION, IS_THAT_YOU, IT_IS_ME, NOT_ME
from nopclient.model.text.login import (
    AS_SOMEONE_ELSE,
    IN_ANOTHER_WINDOW,
    NAME_QUESTION,
    PASSWORD_QUESTION,
    TAKE_OVER,
)
from nopclient.tui.app import NopApp
from nopcore.errors import NopError
from nopcore.link_codes import require_code
from nopcore.protocol import limits
from nopcore.protocol.names import player_name
from nopcore.text import fold

EARLIER_NAMES = 5


class AppLogin(Login):
    """The login, with its questions in popups."""

    def __init__(self, app: NopApp, plan: Plan, address: Address) -> None:
        super().__init__(plan, address)
        self._app = app
        self._required = not app.has_start_screen
        self._tried: set[str] = set()

    async def ask_name(self, last: str = "", refusal: NopError | None = None) -> str | None:
        self._tried.add(fold(last))
        text, offer = _(NAME_QUESTION), self._offer(usable_name(last))
        return await self._ask(_("Your name"), text, player_name, refusal, value=offer)

    async def ask_password(self, refusal: NopError, again: bool) -> str | None:
        text = _(PASSWORD_QUESTION)
        trouble = refusal if again else None
        return await self._ask(_("Password"), text, str.strip, trouble, secret=True)

    async def ask_who(self, name: str) -> str | None:
        self._tried.add(fold(name))
        first_name = self.plan.profile.first_name
        tried = {fold(first_name(one)) for one in self._tried}
        earlier = [one for one in self.plan.profile.names() if fold(first_name(one)) not in tried]
        about = _("A name that was used on this machine before.")
        answers = [
            (_(AS_SOMEONE_ELSE), _("Both windows play, each under its own name."), ""),
            *((_("Join as {name}", name=other), about, other) for other in earlier[:EARLIER_NAMES]),
            (_(TAKE_OVER, name=name), _("Your seat moves to this window."), name),
        ]
        lead = _(IN_ANOTHER_WINDOW, name=name)
        choice = await self._choose(Choice(_("Who is playing?"), lead, answers), self._required)
        return await self.ask_name(name) if choice == "" else choice

    async def ask_if_same(self, name: str) -> bool:
        about = _("Your seats, ratings and history will be here too.")
        answers = [(_(NOT_ME), "", False), (_(IT_IS_ME), about, True)]
        choice = Choice(_("Who is playing?"), _(IS_THAT_YOU, name=name), answers)
        return bool(await self._choose(choice, required=False))

    async def ask_code(self, refusal: NopError | None = None) -> str:
        from nopclient.tui.widgets.question import QuestionPopup

        trouble = self._app.word(refusal) if refusal else ""
        popup = QuestionPopup(
            _("Link this device"), _(CODE_QUESTION), require_code, trouble=trouble
        )
        return await self._app.push_screen_wait(popup) or ""

    async def _choose(self, choice: Choice, required: bool) -> Any:
        from nopclient.tui.widgets.choice import ChoicePopup

        return await self._app.push_screen_wait(ChoicePopup(choice, required))

    async def _ask(
        self,
        title: str,
        text: str,
        read: Callable[[str], str],
        refusal: NopError | None,
        **how: Any,
    ) -> str | None:
        from nopclient.tui.widgets.question import QuestionPopup

        trouble = self._app.word(refusal) if refusal else ""
        question = QuestionPopup(title, text, read, trouble=trouble, required=self._required, **how)
        return await self._app.push_screen_wait(question)

    def _offer(self, last: str) -> str:
        """The name to suggest: the account's, or else the `last` one tried with a new number."""
        if not last:
            return "" if self.plan.guest else _account_name()
        stem = last.rstrip("0123456789 ")[: limits.NAME_CHARS - 3]
        offers = (f"{stem} {number}".strip() for number in count(2))
        return next(offer for offer in offers if fold(offer) not in self._tried)


def _account_name() -> str:
    with suppress(OSError, KeyError):
        return usable_name(getpass.getuser().capitalize())
    return ""
