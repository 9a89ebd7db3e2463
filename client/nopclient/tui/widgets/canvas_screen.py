"""A screen that is painted whole, as a table is, with its keys along the foot."""

from collections.abc import Sequence
from string import ascii_letters, digits
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.screen import Screen

from nopclient.tui.base import BaseApp
from nopclient.tui.drawing.canvas import Canvas, wrap
from nopclient.tui.drawing.canvas_widget import CanvasWidget
from nopclient.tui.drawing.keybar import Key, KeyBar
from nopcore.text import clean

T = TypeVar("T")

_ARROWS = ("up", "down", "left", "right", "pageup", "pagedown", "home", "end", "tab", "shift+tab")
_SIGNS = ("question_mark", "plus", "equals_sign")
_KEYS = (*ascii_letters, *digits, *_ARROWS, *_SIGNS, "enter", "space", "escape", "delete")


class CanvasScreen(Screen[T]):
    """A screen that is painted whole, over a key bar.

    A subclass writes `paint`, `keys` and `handle`. A redraw follows every key and click.
    """

    AUTO_FOCUS = ""
    # With priority each key is dealt with before the next is read, so one that is typed ahead
    # reaches the screen that its forerunner opened.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"press('{key.lower()}')", priority=True) for key in _KEYS
    ]

    app: BaseApp

    def __init__(self) -> None:
        super().__init__()
        self.surface = _Surface(self)
        self.bar = KeyBar(self.keys, self.press)
        self.remark = ""
        """A refusal or an error. It stays until the next key or click."""

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def keys(self) -> Sequence[Key]:
        raise NotImplementedError

    def handle(self, key: str) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from (self.surface, self.bar)

    def action_press(self, key: str) -> None:
        self.press(key)

    def press(self, key: str) -> None:
        if self.is_active:
            self.remark = ""
            self.handle(key)
            self.redraw()

    def roll(self, way: int) -> None:
        """The mouse's wheel, down or up."""
        self.press("down" if way > 0 else "up")

    def tell(self, text: str) -> None:
        self.remark = clean(text)
        self.redraw()

    def redraw(self) -> None:
        if self.is_attached:
            self.surface.redraw()
            self.bar.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()


class _Surface(CanvasWidget):
    """The widget that a `CanvasScreen` paints on."""

    def __init__(self, screen: CanvasScreen[T]) -> None:
        super().__init__()
        self._screen = screen
        self._clicked_before = False

    def paint(self, canvas: Canvas) -> None:
        self._screen.paint(canvas)
        if remark := self._screen.remark:
            height = len(wrap(remark, canvas.width - 4, 6)) + 2
            frame = Region(0, canvas.height - height, canvas.width, height)
            inside = canvas.box(frame, "red", "heavy", ground="surface")
            canvas.paragraph(inside.shrink((0, 1, 0, 1)), remark, "bold")
            canvas.spot(frame, lambda: None)

    def on_click(self, event: events.Click) -> None:
        # The second half of a double click was meant for the screen that the first half left.
        if not self._screen.is_active or (event.chain > 1 and not self._clicked_before):
            event.prevent_default()
        else:
            self._screen.remark = ""
        self._clicked_before = True

    def clicked(self) -> None:
        self._screen.redraw()

    def on_mouse_scroll_down(self) -> None:
        self._screen.roll(1)

    def on_mouse_scroll_up(self) -> None:
        self._screen.roll(-1)
