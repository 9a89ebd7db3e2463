"""This player's adjourned matches: a list of them, and a call when someone is back at one."""

from collections.abc import Iterable
from functools import partial

from nopclient.connection.events import ClientEvent, Online
from nopclient.dates import day
from nopclient.games import game_title
from nopclient.games.interface import Prompt
from nopclient.i18n import _
from nopclient.model.addon import Addon, Offer
from nopclient.model.panel import Button, SimplePanel
from nopclient.model.state import VisitState
from nopcore.protocol.requests import Join
from nopcore.protocol.table import AdjournedMatch, Adjournments


class AdjournedAddon(Addon):
    """Leads back to an adjourned match, from anywhere but a seat at another table."""

    def __init__(self, state: VisitState) -> None:
        self._state, self._matches = state, state.welcome.adjourned
        self._put_off: set[str] = set()
        """Tables whose call is not shown again until everyone has left them."""

    def hear(self, event: ClientEvent) -> None:
        state = self._state
        if isinstance(event, Adjournments):
            self._matches = event.matches
        elif isinstance(event, Online):
            self._matches = state.welcome.adjourned
        self._put_off &= {match.table for match in self._matches if match.present}
        if state.table is not None and state.table.pause is not None:
            self._put_off.add(state.table.name)

    def menu(self) -> Iterable[Button]:
        if self._matches and self._state.table is None:
            yield Button("adjourned", _("Adjourned matches"), self._list)

    def offers(self) -> Iterable[Offer]:
        state = self._state
        if state.my_seat is not None:
            return
        for match in self._matches:
            others = [name for name in match.present if name != state.me]
            if others and match.table not in self._put_off:
                text = _(
                    "{name} is back at your adjourned match, {table}.",
                    name=others[0],
                    table=match.table,
                )
                go = Button("go", _("Go there"), partial(state.send, Join(match.table)))
                later = Button("later", _("Not now"), partial(self._put_off.add, match.table))
                yield Offer(f"adjourned {match.table}", text, [go, later])

    def _list(self) -> None:
        about = Prompt(_("Play goes on once more than half of the players are back, and agree."))
        buttons = map(self._button, self._matches)
        self._state.panels.open(SimplePanel(_("Adjourned matches"), about, *buttons))

    def _button(self, match: AdjournedMatch) -> Button:
        about = _(
            "{game} with {names}, kept until {day}.",
            game=game_title(match.game),
            names=", ".join(name for name in match.players if name != self._state.me) or _("bots"),
            day=day(match.until),
        )
        return Button(match.table, match.table, partial(self._state.send, Join(match.table)), about)
