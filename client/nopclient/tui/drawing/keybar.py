"""The keys that work now, along the foot of the screen. Each can be clicked."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from nopclient.model.controls import Action
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.drawing.canvas_widget import CanvasWidget


class Key(NamedTuple):
    """An entry of the key bar. It shows `cap`; a click presses `key`, Textual's name for it.

    A `minor` key is left out when room is short, so the mouse must have another way to do it.
    """

    key: str
    cap: str
    label: str
    minor: bool = False


class KeyBar(CanvasWidget):
    """The row of keys at the foot of a screen."""

    DEFAULT_CSS = "KeyBar { height: 1; }"

    def __init__(self, keys: Callable[[], Sequence[Key]], press: Callable[[str], object]) -> None:
        super().__init__()
        self._keys = keys
        self._press = press

    def paint(self, canvas: Canvas) -> None:
        keys = list(self._keys())

        def width(gap: int) -> int:
            return sum(cell_len(f"{key.cap} {key.label}") + gap for key in keys)

        for key in reversed([key for key in keys if key.minor]):
            if width(2) > canvas.width:
                keys.remove(key)
        gap = next((gap for gap in (3, 2) if width(gap) <= canvas.width), 1)
        canvas.fill(Region(0, 0, canvas.width, 1), "panel")
        x = 1
        for key in keys:
            end = canvas.spans(x, 0, [(key.cap, "accent bold"), (f" {key.label}", "")])
            canvas.spot(Region(x, 0, end - x, 1), partial(self._press, key.key))
            x = end + gap


def action_keys(actions: Mapping[str, Action], bound: Mapping[str, str]) -> list[Key]:
    """The actions on offer, each under the letter that is `bound` to its id."""
    offered = {key: actions[name] for key, name in bound.items() if actions[name].offered}
    return [Key(key, key, action.label) for key, action in offered.items()]
