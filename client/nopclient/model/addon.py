"""What a feature adds to every screen of a visit: entries in the More menu, and offers."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from nopclient.connection.events import ClientEvent
from nopclient.games.interface import Prompt
from nopclient.i18n import _
from nopclient.model.panel import Button, Heading, Panel, PanelStack, Part


class Offer(NamedTuple):
    """One sentence in a bar over the screen, with its answers, such as an invitation.

    It takes no key that was meant for the screen. Its `id` changes when its meaning does.
    """

    id: str
    text: str
    answers: Sequence[Button] = ()
    urgent: bool = False
    """It rings the bell, as a turn does."""

    def buttons(self) -> list[Button]:
        """The answers, under ids that no other offer has."""
        return [answer._replace(id=f"{self.id} {answer.id}") for answer in self.answers]


class Addon:
    """A part of the model that lasts the whole visit, whichever screen is current."""

    def hear(self, event: ClientEvent) -> None:
        """Called once the visit's state has taken the event in."""

    def menu(self) -> Iterable[Button]:
        """What it has for the More menu now."""
        return ()

    def offers(self) -> Iterable[Offer]:
        return ()


class MorePanel(Panel):
    """The More menu: the offers that stand, and all that is too seldom needed to have a key."""

    def __init__(self, addons: Sequence[Addon], panels: PanelStack) -> None:
        self._addons, self._panels = addons, panels

    def open(self) -> None:
        """Open in the place of any other panel. A replay or a practice match stays beneath."""
        self._panels.close_panels()
        self._panels.open(self)

    def choose(self, button_id: str) -> None:
        """Run an answer or an entry, if it still stands. Unless that opens a panel, More closes."""
        answers = [button for offer in self.offers() for button in offer.buttons()]
        for button in (*answers, *self.entries()):
            if button.id == button_id:
                button.run()
                if self._panels.top is self and button.run != self.open:
                    self._panels.close()
                return

    def offers(self) -> list[Offer]:
        """The offers that stand, the most pressing first."""
        return [offer for addon in self._addons for offer in addon.offers()]

    def menu(self) -> list[Button]:
        """The addons' entries. They are about the visit's own screen, so an overlay has none."""
        addons = self._addons if self._panels.overlay is None else ()
        return [button for addon in addons for button in addon.menu()]

    def entries(self) -> list[Button]:
        """The menu and all offers but the first, for a front end that shows that one in a bar."""
        others = self.offers()[1:]
        return [*(Button(offer.id, offer.text, self.open) for offer in others), *self.menu()]

    @property
    def offered(self) -> bool:
        return bool(self.offers() or self.menu())

    def title(self) -> str:
        return _("More")

    def parts(self) -> Iterable[Part]:
        offers = self.offers()
        answered = [answer.run for offer in offers for answer in offer.answers]
        menu = [entry for entry in self.menu() if entry.run not in answered]
        for offer in offers:
            yield Prompt(offer.text, "strong")
            yield from map(self._listed, offer.buttons())
        if answered and menu:
            yield Heading(_("Also"))
        yield from map(self._listed, menu)
        if not (offers or menu):
            yield Prompt(_("There is nothing more here."), "quiet")

    def _listed(self, button: Button) -> Button:
        return button._replace(run=partial(self.choose, button.id))
