"""Every use of Textual's private API. It is why the project holds Textual to one series."""

import os
import select
import sys
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from rich.cells import cell_len, split_graphemes
from rich.color import Color
from rich.console import COLOR_SYSTEMS, Console, RenderableType
from rich.control import Control
from rich.style import Style
from rich.text import Text
from textual import constants, events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._parser import Parser
from textual._xterm_parser import _MAX_SEQUENCE_SEARCH_THRESHOLD, XTermParser
from textual.app import App
from textual.driver import Driver
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip

from nopclient.i18n import word_fault
from nopclient.stdin import typed_encoding
from nopclient.tui.terminal_input import Pasted, TerminalInput

TOP_LAYER = "_loading"
_SEQUENCE_SECONDS = 0.5
"""How long the rest of a sequence may take to come, once it cannot be the Escape key."""


class SequenceParser(XTermParser):
    """Textual's parser, given one whole piece of input at a time.

    Left to itself it types out a sequence that it does not know, and fails on some numbers.
    """

    def events_of(self, piece: str | Pasted) -> list[Message]:
        if isinstance(piece, Pasted):
            return [events.Paste(piece.text)]
        control = piece.startswith(("\x1b[", "\x1bO"))
        if control and len(piece) > _MAX_SEQUENCE_SEARCH_THRESHOLD:
            return []
        try:
            found = list(self.feed(piece))
        except (ValueError, ArithmeticError):
            Parser.__init__(self)
            return []
        if self._timeout_time is None:
            return found
        # It waits for more, and there is none: this is Escape, Alt with a key, or unknown.
        self._timeout_time = 0
        keys = list(self.tick())
        return [] if control else keys


if sys.platform != "win32":
    from textual.drivers.linux_driver import LinuxDriver

    class PosixDriver(LinuxDriver):
        """Textual's driver for Linux and macOS, reading through `TerminalInput`."""

        def _run_input_thread(self) -> None:
            try:
                parser = SequenceParser()
                for piece in self._pieces():
                    for event in parser.events_of(piece):
                        self.process_message(event)
            except Exception as error:
                self._loop.call_soon_threadsafe(self._app._handle_exception, error)

        def _pieces(self) -> Iterator[str | Pasted]:
            terminal = TerminalInput(typed_encoding())
            while not self.exit_event.is_set():
                begun = len(terminal.unfinished) > 1
                patience = _SEQUENCE_SECONDS if begun else constants.ESCAPE_DELAY
                if not select.select([self.fileno], [], [], patience)[0]:
                    yield from terminal.stop_waiting()
                elif data := os.read(self.fileno, 4096):
                    yield from terminal.feed(data)
                else:
                    # The terminal has gone.
                    self._loop.call_soon_threadsafe(self._app.exit, None, 1)
                    return


class PatchedApp(App[None]):
    """An app with smaller updates, a discreet report of a crash, and access to the terminal."""

    def __init__(self) -> None:
        super().__init__()
        # Neither is used, and each would be a widget to mount and style on every screen.
        self._disable_tooltips = self._disable_notifications = True

    @property
    def ending(self) -> bool:
        return bool(self._exit or self._exception or not self.is_running)

    @property
    def return_code(self) -> int | None:
        # An exit that follows a crash must not hide it.
        return 1 if self._exception else super().return_code

    def get_driver_class(self) -> type[Driver]:
        if sys.platform != "win32" and constants.DRIVER is None:
            return PosixDriver
        return super().get_driver_class()

    def crash(self, error: Exception) -> None:
        self._handle_exception(error)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate):
            renderable = TrimmedUpdate(renderable.chops, renderable.spans, renderable.chop_ends)
        elif isinstance(renderable, LayoutUpdate):
            renderable = WholeUpdate(renderable.strips, renderable.region)
        super()._display(screen, renderable)

    def _fatal_error(self) -> None:
        # Textual's draws a traceback, and fails unless it is called from an `except`.
        self._close_messages_no_wait()

    def _print_error_renderables(self) -> None:
        # Textual's own report shows every local variable, a player's key among them.
        if self._exception is not None:
            self._exit_renderables[:] = [Text(word_fault(self._exception))]
        super()._print_error_renderables()

    def write_raw(self, sequence: str) -> None:
        if self._driver is not None and not self.is_headless:
            self._driver.write(sequence)


class WholeUpdate(LayoutUpdate):
    """An update of the whole screen, in which no emoji shifts its row."""

    def render_segments(self, console: Console) -> str:
        written = []
        for y, line in enumerate(self.strips, self.region.y):
            x = self.region.x
            written.append(Control.move_to(x, y).segment.text)
            for strip in line:
                written.append(_steadied(strip, x).render(console))
                x += strip.cell_length
        return "".join(written)


class TrimmedUpdate(ChopsUpdate):
    """A screen update of only the cells that changed, for slow links.

    Textual writes each changed row from the left edge of its widget, and spells out both colours
    of every run of text. A table is one wide widget, so that is several times what has changed. A
    test watches the size, and what a terminal makes of it.
    """

    def render_segments(self, console: Console) -> str:
        system = console.color_system or "standard"
        written, pen = [], _codes(None, system)
        for y, left, right in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is None or x >= right or end <= left:
                    continue
                start, stop = max(left - x, 0), min(right, end) - x
                start, stop = start - _halves(strip, start), stop + _halves(strip, stop)
                if "\u200d" in strip.text:
                    # A terminal that draws the parts of an emoji apart spills over what follows.
                    stop = end - x
                written.append(Control.move_to(x + start, y).segment.text)
                for text, style, _control in _steadied(strip.crop(start, stop), x + start):
                    was, pen = pen, _codes(style, system)
                    changed = ";".join(new for old, new in zip(was, pen, strict=True) if new != old)
                    written.append(f"\x1b[{changed}m{text}" if changed else text)
        return "".join(written) + "\x1b[0m"


def _steadied(strip: Strip, column: int) -> Strip:
    """A strip to write at this column, which takes as many cells in every terminal.

    Terminals disagree on the width of two things. A symbol that U+FE0F makes wide is written
    without it, and a blank follows. After emoji that are joined, the cursor is put in its place.
    """
    if "\u200d" not in strip.text and "\ufe0f" not in strip.text:
        return strip
    segments = []
    for segment in strip:
        written = ""
        for start, end, width in split_graphemes(segment.text)[0]:
            glyph = segment.text[start:end]
            if "\u200d" in glyph:
                glyph = f"{' ' * width}\x1b[{column + 1}G{glyph}\x1b[{column + width + 1}G"
            elif "\ufe0f" in glyph:
                glyph = glyph.replace("\ufe0f", "")
                glyph += " " * (width - cell_len(glyph))
            written, column = written + glyph, column + width
        segments.append(segment._replace(text=written))
    return Strip(segments, strip.cell_length)


def _halves(strip: Strip, column: int) -> bool:
    """Whether a cut at this column would go through a wide character."""
    wide = strip.cell_length != len(strip.text)
    return wide and not strip.text.startswith(strip.crop(0, column).text)


@lru_cache(1024)
def _codes(style: Style | None, system: str) -> tuple[str, ...]:
    """One SGR code for each thing that a style sets, so that two styles can be compared."""
    style = style or Style()

    def colour(value: Color | None, foreground: bool) -> str:
        shown = (value or Color.default()).downgrade(COLOR_SYSTEMS[system])
        return ";".join(shown.get_ansi_codes(foreground))

    return (
        "22" + ";1" * bool(style.bold) + ";2" * bool(style.dim),
        "3" if style.italic else "23",
        "4" if style.underline else "24",
        "7" if style.reverse else "27",
        "9" if style.strike else "29",
        colour(style.color, foreground=True),
        colour(style.bgcolor, foreground=False),
    )
