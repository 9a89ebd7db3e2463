"""The screen of a match on a server: the table, with chat, a banner and the way to the result."""

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Static

from nopclient.i18n import _
from nopclient.model.screens.live_match import LINGER_SECONDS, LiveMatchModel
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.match.screen import MatchScreen
from nopclient.tui.online.chat_line import ChatLine
from nopclient.tui.widgets.more import MORE_KEYS, OfferBar, more_key


class LiveMatchScreen(MatchScreen):
    """A match that is played or watched."""

    model: LiveMatchModel

    def __init__(self, model: LiveMatchModel) -> None:
        super().__init__(model)
        self._banner = Static(id="banner")
        self._chat = ChatLine(self.bar, model.state.chat)
        self._offers = OfferBar(model.state)
        self._lingering: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self.table, self.bar, self._chat, self._banner, self._offers)

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        banner = self.model.state.banner
        if banner or self._banner.display:
            self._banner.update(Content(banner))
            self._banner.display = bool(banner)
        self._offers.redraw()
        super().redraw()
        if self.model.result and self._lingering is None and self.is_attached:
            self._lingering = self.set_interval(LINGER_SECONDS, self._result_due)

    def _result_due(self) -> None:
        # Someone who is reading the log or typing is not interrupted.
        result = self.model.result
        if result and not result.seen and self.is_active and self.focused is None:
            result.show()

    def keys(self) -> list[Key]:
        *keys, log, rules, leave = super().keys()
        mute = [] if self.model.state.solo else [Key("m", "m", _("Mute"), minor=True)]
        more = more_key(self.model.state)
        chat = Key("c", "c", _("Chat"), minor=self.model.state.solo)
        keys += [chat, log, rules, *mute, *more, leave]
        return self.with_enter(_("Result"), keys) if self.model.result else keys

    def handle(self, key: str) -> None:
        if key == "c":
            self._chat.show(True)
        elif key == "m" and not self.model.state.solo:
            self.model.state.open_mute()
        elif key in MORE_KEYS:
            self.model.state.more.open()
        elif key == "enter" and self.model.result:
            self.model.result.show()
        else:
            super().handle(key)

    async def take(self, event: events.Key | events.Paste) -> bool:
        return await self._chat.take(event) or await super().take(event)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.table:
            self._chat.show(False)
