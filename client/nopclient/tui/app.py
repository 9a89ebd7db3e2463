"""The app: a title screen, and one flow at a time, which puts other screens on top of it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, Protocol, runtime_checkable

from textual import events, on
from textual.screen import Screen
from textual.worker import Worker, WorkerError

from nopclient.i18n import word_error
from nopclient.model.panel import Layer, Overlay, PanelStack
from nopclient.reviewing.background import BackgroundReviewer
from nopclient.storage.guest import for_a_guest
from nopclient.storage.profile import Profile
from nopclient.tui.base import BaseApp
from nopclient.tui.title import TitleScreen
from nopclient.tui.widgets.more import OfferBar
from nopcore.errors import NopError

Flow = Callable[["NopApp"], Awaitable[object]]
"""A task that leads the player through some screens, such as a visit to a server."""


@runtime_checkable
class Drawn(Protocol):
    """A screen that follows the model."""

    def redraw(self) -> None: ...
    def tell(self, text: str) -> None: ...


class NopApp(BaseApp):
    """The client's window. With a `flow` it ends when that does; else `title_screen` has a menu."""

    def __init__(
        self,
        profile: Profile,
        flow: Flow | None = None,
        guest: bool = False,
        title_screen: type[TitleScreen] = TitleScreen,
    ) -> None:
        super().__init__(profile.settings)
        self.profile, self.guest = profile, guest
        self.failure: NopError | None = None
        """Why the app ended, to be printed once the terminal is itself again."""
        self.seat_kept = False
        """The last visit ended in mid-match."""
        self._only_flow, self._title_kind = flow, title_screen
        self._worker: Worker[None] | None = None
        self.panels: PanelStack = PanelStack(lambda: self.show_panels(self.panels))
        """The panels that open outside a visit. A visit has a stack of its own."""
        self.panels.reviewer = BackgroundReviewer(profile)
        self._overlays: dict[Overlay, Screen[None]] = {}
        self._offer_bars: dict[Screen[Any], OfferBar] = {}
        """The bars of offers on the screens of a visit's overlays."""
        self._all_closed = asyncio.Event()

    @property
    def has_start_screen(self) -> bool:
        return self._only_flow is None

    @property
    def busy(self) -> bool:
        return self._worker is not None and not self._worker.is_finished

    def get_default_screen(self) -> TitleScreen:
        if not self.has_start_screen:
            self._title_screen.hold_back()
        return self._title_screen

    def on_mount(self) -> None:
        if self._only_flow is not None:
            self.begin(self._only_flow)

    def begin(self, flow: Flow) -> None:
        if not self.busy:
            self._worker = self.run_worker(partial(self._carry_out, flow))

    def end_flow(self) -> None:
        if self._worker is not None and not self._worker.is_cancelled:
            self._worker.cancel()

    def announce(self, status: str) -> None:
        """Say on the title screen what is being waited for."""
        self._title_screen.status = status
        self._title_screen.redraw()

    def stage(self, screen: Screen[Any]) -> None:
        """Put a screen in the place of all that cover the title."""
        self._close_screens(keep=2)
        if len(self.screen_stack) == 2:
            self.staging = self.switch_screen(screen)
        else:
            self.staging = self.push_screen(screen)

    def show_panels(
        self, panels: PanelStack, offer_bar: Callable[[], OfferBar] | None = None
    ) -> None:
        """Call when a stack of panels may have changed. Each new overlay gets an `offer_bar`."""
        for overlay, screen in self._overlays.items():
            if screen in self.screen_stack and overlay not in overlay.panels:
                self._close_screens(keep=self.screen_stack.index(screen))
        # A change of the screen beneath takes the screens of open overlays too.
        self._overlays = {k: s for k, s in self._overlays.items() if s in self.screen_stack}
        self._offer_bars = {s: bar for s, bar in self._offer_bars.items() if s in self.screen_stack}
        for overlay in panels.overlays:
            if overlay not in self._overlays:
                # Imported late, so that the lobby opens quickly.
                from nopclient.tui.overlays import overlay_screen

                screen = self._overlays[overlay] = overlay_screen(overlay)
                if offer_bar is not None:
                    self._offer_bars[screen] = offer_bar()
                    screen.compose_add_child(self._offer_bars[screen])
                self.staging = self.push_screen(screen)
        if panels.top is not None:
            from nopclient.tui.widgets.panel import PanelPopup

            if not any(isinstance(s, PanelPopup) and s.shows(panels) for s in self.screen_stack):
                self.push_screen(PanelPopup(panels))
        if self.panels.front is None:
            self._all_closed.set()
        self.redraw()

    async def attend(self, layer: Layer) -> None:
        """For a flow: open a panel or an overlay, and wait until all are closed."""
        self._all_closed.clear()
        self.panels.open(layer)
        try:
            await self._all_closed.wait()
        finally:
            if not self.ending:
                self.panels.close_all()

    def redraw(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Drawn):
                screen.redraw()
        for bar in self._offer_bars.values():
            bar.redraw()

    async def give_to_screen(self, event: events.Key | events.Paste) -> bool:
        bar = self._offer_bars.get(self.screen)
        if bar is not None and isinstance(event, events.Key) and bar.take(event.key):
            return True
        return await super().give_to_screen(event)

    def tell(self, text: str) -> None:
        """Say why something was not done, on the screen in front."""
        next(s for s in reversed(self.screen_stack) if isinstance(s, Drawn)).tell(text)

    def word(self, error: NopError) -> str:
        """An error as this player may see it."""
        return word_error(for_a_guest(error) if self.guest else error)

    @cached_property
    def _title_screen(self) -> TitleScreen:
        return self._title_kind(self.end_flow)

    def _close_screens(self, keep: int) -> None:
        while len(self.screen_stack) > keep:
            self.pop_screen()

    async def _carry_out(self, flow: Flow) -> None:
        trouble = None
        try:
            await flow(self)
        except NopError as error:
            trouble = error
        except asyncio.CancelledError:
            pass
        except Exception as error:
            # Left to the worker, every bug would be reported as WorkerFailed.
            self.crash(error)
        self._worker = None
        if self.ending:
            return
        if self.has_start_screen:
            self._close_screens(keep=1)
            self.announce("")
            self._title_screen.tell(self.word(trouble) if trouble else "")
        else:
            self.failure = trouble
            self.exit(return_code=int(trouble is not None))

    @on(events.Unmount)
    async def _finish_flow(self) -> None:
        """A flow has a connection to close, and perhaps a private server to stop."""
        if (worker := self._worker) is not None:
            self.end_flow()
            with suppress(WorkerError):
                await worker.wait()
