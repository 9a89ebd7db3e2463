"""Smaller screen updates, for slow links.

Textual writes each changed row from the left edge of its widget, and spells out both colours of
every run of text. A table is one wide widget, so that is several times what has changed. There is
no public hook for this; a test watches the size, and what a terminal makes of it.
"""

from functools import lru_cache

from rich.color import Color
from rich.console import COLOR_SYSTEMS, Console
from rich.control import Control
from rich.style import Style
from textual._compositor import ChopsUpdate
from textual.strip import Strip


class TrimmedUpdate(ChopsUpdate):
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
