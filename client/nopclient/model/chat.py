"""What has been said in the lobby and at the table, and who is muted."""

from collections import deque
from collections.abc import Iterator

from rich.cells import cell_len
from textual.geometry import Region

from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Canvas, Span, wrap
from nopcore.protocol.replies import Chat
from nopcore.text import fold

LINES_KEPT = 200


class ChatModel:
    """Muting lasts as long as the window, and the muted player is not told."""

    def __init__(self) -> None:
        self._lines: dict[bool, deque[Chat]] = {
            at: deque(maxlen=LINES_KEPT) for at in (False, True)
        }
        self._muted: set[str] = set()

    def add(self, line: Chat) -> None:
        self._lines[line.at_table].append(line)

    def forget_table(self) -> None:
        self._lines[True].clear()

    def is_muted(self, name: str) -> bool:
        return fold(name) in self._muted

    def toggle(self, name: str) -> None:
        self._muted ^= {fold(name)}

    def obey(self, text: str) -> str | None:
        """If the text is a command, carry it out and give the answer to it."""
        command, _space, name = text.partition(" ")
        if command.lower() not in ("/mute", "/unmute"):
            return None
        if not name:
            return _("Write /mute NAME, or /unmute NAME.")
        if command.lower() == "/mute":
            self._muted.add(fold(name))
            return _("{name} is muted. /unmute {name} undoes that.", name=name)
        self._muted.discard(fold(name))
        return _("{name} can be heard again.", name=name)

    def heard(self, at_table: bool) -> Iterator[Chat]:
        return (line for line in self._lines[at_table] if not self.is_muted(line.name))

    def paint(self, canvas: Canvas, region: Region, at_table: bool, me: str) -> None:
        rows: list[list[Span]] = []
        for line in reversed(list(self.heard(at_table))):
            if len(rows) >= region.height:
                break
            rows[:0] = _wrapped(
                line, region.width, "accent bold" if line.name == me else "cyan bold"
            )
        hint: list[Span] = [(_("Press c to say something."), "faint italic")]
        for y, spans in zip(region.line_range, rows[-region.height :] or [hint], strict=False):
            canvas.spans(region.x, y, spans, region.width)


def _wrapped(line: Chat, width: int, ink: str) -> list[list[Span]]:
    """The text hangs beside the name, so that no message can pass for another player's."""
    if not line.name:
        return [[(row, "yellow italic")] for row in wrap(line.text, width)]
    name = f"{line.name}: "
    indent = cell_len(name)
    return [
        [(" " * indent if number else name, ink), (row, "")]
        for number, row in enumerate(wrap(line.text, max(width - indent, 10)))
    ]
