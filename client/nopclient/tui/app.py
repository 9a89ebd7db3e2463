"""The app: a title screen, and one errand at a time, which puts other screens on top of it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from textual import events, on
from textual.screen import Screen
from textual.worker import Worker, WorkerError

from nopclient.i18n import word_error
from nopclient.storage.guest import for_a_guest
from nopclient.storage.profile import Profile
from nopclient.tui.base import BaseApp
from nopclient.tui.title import TitleScreen
from nopclient.tui.widgets.canvas_screen import CanvasScreen
from nopcore.errors import NopError

Flow = Callable[["NopApp"], Awaitable[object]]


class NopApp(BaseApp):
    """Given an errand, it ends when that does; without, it comes back to the start screen."""

    def __init__(self, profile: Profile, flow: Flow | None = None, guest: bool = False) -> None:
        super().__init__(profile.settings)
        self.profile, self.guest = profile, guest
        self.failure: NopError | None = None
        """Why the app ended, to be printed once the terminal is itself again."""
        self.seat_kept = False
        """The last visit ended in mid-match."""
        self._only_flow = flow
        self._worker: Worker[None] | None = None

    @property
    def has_start_screen(self) -> bool:
        return self._only_flow is None

    @property
    def busy(self) -> bool:
        return self._worker is not None and not self._worker.is_finished

    def get_default_screen(self) -> TitleScreen:
        if not self.has_start_screen:
            return TitleScreen(self.end_flow)
        from nopclient.tui.start.screen import StartScreen

        return StartScreen(self.end_flow)

    def on_mount(self) -> None:
        if self._only_flow is not None:
            self.begin(self._only_flow)

    def begin(self, flow: Flow) -> None:
        if not self.busy:
            self._worker = self.run_worker(partial(self._run, flow))

    def end_flow(self) -> None:
        if self._worker is not None and not self._worker.is_cancelled:
            self._worker.cancel()

    def announce(self, status: str) -> None:
        """Say on the title screen what is being waited for."""
        self._title_screen.status = status
        self._title_screen.redraw()

    def stage(self, screen: Screen[Any]) -> None:
        """Put a screen in the place of all that cover the title."""
        self._uncover(keep=2)
        if len(self.screen_stack) == 2:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def redraw(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, CanvasScreen):
                screen.redraw()

    def word(self, error: NopError) -> str:
        """An error as this player may see it."""
        return word_error(for_a_guest(error) if self.guest else error)

    @property
    def _title_screen(self) -> TitleScreen:
        screen = self.screen_stack[0]
        assert isinstance(screen, TitleScreen)
        return screen

    def _uncover(self, keep: int) -> None:
        while len(self.screen_stack) > keep:
            self.pop_screen()

    async def _run(self, flow: Flow) -> None:
        trouble = None
        try:
            await flow(self)
        except NopError as error:
            trouble = error
        except asyncio.CancelledError:
            pass
        except Exception as error:
            # Left to the worker, every bug would be reported as WorkerFailed.
            self._handle_exception(error)
        self._worker = None
        if self._exit or self._exception or not self.is_running:
            return
        if self.has_start_screen:
            self._uncover(keep=1)
            self.announce("")
            self._title_screen.tell(self.word(trouble) if trouble else "")
        else:
            self.failure = trouble
            self.exit(return_code=int(trouble is not None))

    @on(events.Unmount)
    async def _finish_flow(self) -> None:
        """An errand has a connection to close, and perhaps a private server to stop."""
        if (worker := self._worker) is not None:
            self.end_flow()
            with suppress(WorkerError):
                await worker.wait()
