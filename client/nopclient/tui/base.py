"""What every window of the client has: the player's look, a title, and no way out to the host."""

import locale
import os
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Protocol, runtime_checkable

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.filter import LineFilter, Monochrome
from textual.widgets import Static

from nopclient.connection.plan import Plan
from nopclient.i18n import _, ngettext
from nopclient.model.key_guard import KeyGuard
from nopclient.storage.settings import SettingsFile
from nopclient.tui.drawing.glyphs import AsciiGlyphs
from nopclient.tui.drawing.themes import PALETTES, FewColours, Palette
from nopclient.tui.textual_internals import TOP_LAYER, PatchedApp
from nopcore.text import clean

MIN_WIDTH, MIN_HEIGHT = 80, 24
_LEAST_HEIGHT = MIN_HEIGHT - 1
"""What tmux's status line leaves of the usual terminal. Every screen plays in it."""
_QUIT_KEYS = ("ctrl+c", "ctrl+q")
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"


@runtime_checkable
class TakesInput(Protocol):
    """A screen that reads keys itself, and not through Textual's queues."""

    async def take(self, event: events.Key | events.Paste) -> bool:
        """False leaves it to Textual."""


class TooSmall(Static):
    """Covers a screen that has too little room. A screen of its own would upset the stack."""

    DEFAULT_CSS = f"""
    TooSmall {{
        layer: {TOP_LAYER};
        dock: top;
        width: 100vw;
        height: 100vh;
        background: $background;
        text-align: center;
        content-align: center middle;
    }}
    """

    app: "BaseApp"

    def render(self) -> Content:
        width, height = self.app.size
        lines = [_("This window is too small.")]
        if (short := MIN_WIDTH - width) > 0:
            lines.append(ngettext("Make it {n} column wider.", "Make it {n} columns wider.", short))
        if height < _LEAST_HEIGHT:
            short = MIN_HEIGHT - height
            lines.append(ngettext("Make it {n} row taller.", "Make it {n} rows taller.", short))
        if self.app.plain_offer is None:
            commands = ("nopclient solo --plain", "nopclient connect HOST --plain")
            lines += ["", _("The plain mode fits any window. Quit with Ctrl+C, and type one of:")]
            lines += commands
        else:
            lines += ["", _("Or press p for the plain mode, which fits any window.")]
        return Content("\n".join(lines))


class BaseApp(PatchedApp):
    """A Textual app in the player's theme, with a window title and a least size.

    It may run for an SSH guest, so nothing in it writes a file, opens a browser or suspends.
    """

    CSS_PATH = Path(__file__).with_name("styles.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    TITLE = "NOP"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(",".join(_QUIT_KEYS), "quit", show=False, priority=True)
    ]

    def __init__(self, settings: SettingsFile) -> None:
        super().__init__()
        self.settings = settings
        self.window_title = ""
        self.guard = KeyGuard(self.set_timer)
        self.staging: Awaitable[object] | None = None
        """The latest change of screen, which input waits for."""
        self.plain_offer: Callable[[], Plan] | None = None
        """How the visit that is under way could go on in the plain mode."""
        self.plain_plan: Plan | None = None
        """The app has ended for the plain mode to carry this out."""
        self._cramped = False
        for palette in PALETTES.values():
            self.register_theme(palette.theme())
        self.apply_settings()

    @property
    def palette(self) -> Palette:
        return PALETTES[self.theme]

    @property
    def ascii_only(self) -> bool:
        return any(isinstance(each, AsciiGlyphs) for each in self._terminal_filters)

    def apply_settings(self) -> None:
        """Call after a change of theme, glyphs or motion."""
        self.theme = self.settings.current.theme
        self.animation_level = "full" if self.settings.current.motion else "none"
        self.__dict__.pop("_terminal_filters", None)
        for screen in self.screen_stack:
            for widget in screen.walk_children(with_self=True):
                widget.refresh()

    def refresh_css(self, animate: bool = True) -> None:
        if self.screen_stack:
            super().refresh_css(animate)
        else:
            # The first screen parses the style sheets anyway.
            self.stylesheet.set_variables(self.get_css_variables())

    def set_window_title(self, title: str) -> None:
        title = clean(title)
        if title != self.window_title:
            self.write_raw(f"{'' if self.window_title else _SAVE_TITLE}\x1b]2;{title}\x07")
            self.window_title = title

    @contextmanager
    def offering_plain(self, plan: Callable[[], Plan]) -> Iterator[None]:
        """Meanwhile, a window that is too small has a key that goes on in the plain mode."""
        self.plain_offer = plan
        self._check_room()
        try:
            yield
        finally:
            self.plain_offer = None

    def bell(self) -> None:
        if self.settings.current.bell:
            super().bell()

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """The browser would open on the host."""

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._terminal_filters

    @cached_property
    def _terminal_filters(self) -> list[LineFilter]:
        # Textual's answer to NO_COLOR is shades of grey, which are still colours to a terminal.
        filters = [f for f in super().get_line_filters() if not isinstance(f, Monochrome)]
        real = not self.is_headless
        if self.no_color or (real and self.console.color_system not in ("truecolor", "256")):
            filters.append(FewColours(self.palette, coloured=not self.no_color))
        bare = real and not _speaks_utf8()
        if bare or self.settings.current.ascii:
            filters.append(AsciiGlyphs(letters_too=bare))
        return filters

    def on_mount(self) -> None:
        self.set_window_title(self.window_title or self.title)
        self.screen_change_signal.subscribe(self, lambda _screen: self._check_room())

    def on_unmount(self) -> None:
        self.write_raw(_RESTORE_TITLE)

    async def on_event(self, event: events.Event) -> None:
        blind = self._cramped and isinstance(event, events.Key) and event.key not in _QUIT_KEYS
        if not blind and not await self._hand_over(event):
            await super().on_event(event)
        elif blind and self.plain_offer and isinstance(event, events.Key) and event.key == "p":
            self.plain_plan = self.plain_offer()
            self.exit()
        if isinstance(event, events.Resize):
            self._cramped = event.size.width < MIN_WIDTH or event.size.height < _LEAST_HEIGHT
            self._check_room()

    async def _hand_over(self, event: events.Event) -> bool:
        """Give input to the screen here and now, so that none is on its way as screens change."""
        if not isinstance(event, events.Key | events.Paste | events.MouseDown):
            return False
        if event.is_forwarded or getattr(event, "key", "") in _QUIT_KEYS:
            return False
        if self.staging is not None:
            await self.staging
        if isinstance(event, events.MouseDown):
            self.guard.pressed(f"click {event.screen_offset}", event.time)
            return False
        self.guard.pressed(getattr(event, "key", "paste"), event.time)
        return await self.give_to_screen(event)

    async def give_to_screen(self, event: events.Key | events.Paste) -> bool:
        """False leaves it to Textual."""
        return isinstance(self.screen, TakesInput) and await self.screen.take(event)

    def _check_room(self) -> None:
        for screen in self.screen_stack:
            covers = screen.query_children(TooSmall)
            for cover in covers:
                cover.display = self._cramped
                cover.refresh()
            if self._cramped and not covers and screen.is_attached:
                screen.mount(TooSmall())


def _speaks_utf8() -> bool:
    encodings = [getattr(sys.__stdout__, "encoding", "utf-8")]
    if os.name == "posix":
        # Under LC_ALL=C Python writes UTF-8 all the same; only the locale tells.
        encodings.append(locale.getencoding())
    return all(name.lower().replace("-", "") == "utf8" for name in encodings)
