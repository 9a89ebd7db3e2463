"""Smaller screen updates, for slow links.

Textual writes each changed row from the left edge of its widget. A table is one wide widget, so
that is up to three times what changed. There is no public hook for this; a test watches the size.
"""

from rich.console import Console
from rich.control import Control
from textual._compositor import ChopsUpdate


class TrimmedUpdate(ChopsUpdate):
    def render_segments(self, console: Console) -> str:
        sequences = []
        for y, left, right in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is None or x >= right or end <= left:
                    continue
                # A cut could halve a wide character, so a row that has one is written whole.
                if strip.cell_length == len(strip.text):
                    strip, x = strip.crop(max(left - x, 0), right - x), max(left, x)
                sequences += [Control.move_to(x, y).segment.text, strip.render(console)]
        return "".join(sequences)
