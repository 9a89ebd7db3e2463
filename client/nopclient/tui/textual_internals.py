"""Every use of Textual's private API. It is why the project holds Textual to one series."""

import traceback
from functools import lru_cache
from pathlib import Path
from typing import Any

from rich.color import Color
from rich.console import COLOR_SYSTEMS, Console, RenderableType
from rich.control import Control
from rich.style import Style
from rich.text import Text
from textual._compositor import ChopsUpdate
from textual.app import App
from textual.screen import Screen
from textual.strip import Strip

from nopclient.i18n import _
from nopcore.text import clean

TOP_LAYER = "_tooltips"


class PatchedApp(App[None]):
    """An app with smaller updates, a discreet report of a crash, and access to the terminal."""

    @property
    def ending(self) -> bool:
        return bool(self._exit or self._exception or not self.is_running)

    def crash(self, error: Exception) -> None:
        self._handle_exception(error)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate):
            renderable = TrimmedUpdate(renderable.chops, renderable.spans, renderable.chop_ends)
        super()._display(screen, renderable)

    def _print_error_renderables(self) -> None:
        # Textual's own report shows every local variable, a player's key among them.
        if self._exception is not None:
            place = traceback.extract_tb(self._exception.__traceback__)[-1:]
            where = "".join(f", {Path(at.filename).name}:{at.lineno}" for at in place)
            fault = clean(f"{type(self._exception).__name__}{where}")
            news = _("NOP stopped on a fault of its own ({fault}). Start it again.", fault=fault)
            self._exit_renderables[:] = [Text(news)]
        super()._print_error_renderables()

    def write_raw(self, sequence: str) -> None:
        if self._driver is not None and not self.is_headless:
            self._driver.write(sequence)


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
                written.append(Control.move_to(x + start, y).segment.text)
                for text, style, _control in strip.crop(start, stop):
                    was, pen = pen, _codes(style, system)
                    changed = ";".join(new for old, new in zip(was, pen, strict=True) if new != old)
                    written.append(f"\x1b[{changed}m{text}" if changed else text)
        return "".join(written) + "\x1b[0m"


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
