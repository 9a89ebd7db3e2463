"""Pages that open over a screen, as data. Every front end draws any of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from nopclient.connection.events import ClientEvent, Offline
from nopclient.games.interface import Prompt, Tone
from nopclient.i18n import _
from nopclient.model.controls import Field
from nopclient.model.review_job import Reviewer
from nopcore.protocol.replies import Refused

MOST_PANELS = 8
"""How many layers can be open at once. Beyond that the lowest closes."""


class Heading(NamedTuple):
    """The title of the parts that follow it."""

    text: str


class Button(NamedTuple):
    """Something to do. `run` may raise `NopError`, which the player is shown."""

    id: str
    label: str
    run: Callable[[], object]
    help: str = ""


class GridColumn(NamedTuple):
    """The head of a column. `numbers` are set to the right, and never cut short."""

    title: str
    numbers: bool = False


class Row(NamedTuple):
    """One line of a `Grid`. Choosing it calls `open`, if it has that."""

    id: str
    cells: Sequence[str]
    open: Callable[[], object] | None = None
    tone: Tone = "plain"


class Grid(NamedTuple):
    """A list in columns. A phone has room for about four."""

    columns: Sequence[GridColumn]
    rows: Sequence[Row]


class TextField(NamedTuple):
    """A line to type, with a button called `verb` that hands it to `submit`.

    That may raise `NopError`. It is the button of a whole form, so put it after the `Field`s.
    """

    id: str
    label: str
    verb: str
    submit: Callable[[str], object]
    value: str = ""
    most_chars: int = 200


class Trend(NamedTuple):
    """A small chart of how one number has changed, oldest first. `unit` follows each number."""

    label: str
    values: Sequence[float]
    unit: str = ""

    def number(self, value: float) -> str:
        return f"{round(value, 1):g}{self.unit}"

    def in_words(self) -> str:
        first, last = self.number(self.values[0]), self.number(self.values[-1])
        return _("{label}: from {first} to {last}.", label=self.label, first=first, last=last)


class Copyable(NamedTuple):
    """A text to copy, or to type somewhere else, such as a code. It is set apart.

    One that is `to_paste` has a button or a key that puts it on the clipboard.
    """

    text: str
    to_paste: bool = False


Part = Prompt | Heading | Button | Field | Grid | TextField | Trend | Copyable
Control = Button | Field | Row | TextField
"""What can be chosen in a panel. Its `id` is unique there, and lasts while the panel changes."""


class Panel(ABC):
    """A page over a screen. It is asked for its parts anew at every drawing."""

    panels: "PanelStack"
    """The stack that it was opened on, where it may open more."""
    waiting = False
    """Set while it has nothing to show until the server answers. A refusal clears it."""

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def parts(self) -> Iterable[Part]: ...

    def hear(self, event: ClientEvent) -> None:  # noqa: B027
        """Every open panel hears every event."""

    def closed(self) -> None:  # noqa: B027
        """Called when it closes, to tell the server or stop some work."""

    def shown(self) -> list[Part]:
        """What to draw."""
        if self.waiting:
            return [Prompt(_("Asking the server…"), "quiet")]
        return [part for part in self.parts() if not _is_empty(part)]

    def controls(self) -> Iterator[Control]:
        for part in self.shown():
            if isinstance(part, Grid):
                yield from (row for row in part.rows if row.open)
            elif isinstance(part, Button | Field | TextField):
                yield part


def _is_empty(part: Part) -> bool:
    match part:
        case Prompt(text="") | Grid(rows=[]) | Trend(values=[] | [_]):
            return True
    return False


class SimplePanel(Panel):
    """A panel that never changes, such as a notice or a short menu."""

    def __init__(self, title: str, *parts: Part) -> None:
        self._title, self._parts = title, parts

    def title(self) -> str:
        return self._title

    def parts(self) -> Iterable[Part]:
        return self._parts


class Overlay:
    """A model with a whole screen of its own, such as a replay, that opens as a panel does.

    Each front end has a drawing for each kind.
    """

    panels: "PanelStack"
    """The stack that it was opened on, where it may open more."""

    def close(self) -> None:
        """Back to what it was opened over."""
        self.panels.close(self)

    def closed(self) -> None:
        """Called when it closes, to stop any work."""


Layer = Panel | Overlay


class PanelStack:
    """The panels and overlays that are open, and who is told when they have `changed`.

    The latest `overlay` takes the screen's place, and the `top` panel lies over that.
    """

    reviewer: Reviewer
    """Runs reviews and searches for what opens here. The front end sets it, as it does I/O."""

    def __init__(self, changed: Callable[[], object]) -> None:
        self._layers: list[Layer] = []
        self.changed = changed

    @property
    def front(self) -> Layer | None:
        return self._layers[-1] if self._layers else None

    @property
    def top(self) -> Panel | None:
        return self.front if isinstance(self.front, Panel) else None

    @property
    def overlays(self) -> list[Overlay]:
        return [layer for layer in self._layers if isinstance(layer, Overlay)]

    @property
    def overlay(self) -> Overlay | None:
        return next(reversed(self.overlays), None)

    def over(self, overlay: Overlay | None) -> list[Panel]:
        """The panels that were opened on an overlay, or with none on the screen itself."""
        panels, floor = [], None
        for layer in self._layers:
            if isinstance(layer, Overlay):
                floor = layer
            elif floor is overlay:
                panels.append(layer)
        return panels

    @property
    def depth(self) -> int:
        return len(self.over(self.overlay))

    def __contains__(self, layer: Layer) -> bool:
        return layer in self._layers

    def open(self, layer: Layer) -> None:
        layer.panels = self
        self._layers.append(layer)
        if len(self._layers) > MOST_PANELS:
            self._layers.pop(0).closed()
        self.changed()

    def close(self, layer: Layer | None = None) -> None:
        """Close the front one; or the one given, if it is open, with all that lie over it."""
        if (layer := layer or self.front) is not None and layer in self._layers:
            self._close_down_to(layer)
            self.changed()

    def replace(self, old: Layer, new: Layer) -> None:
        """Open one in another's place, without showing what lies beneath."""
        self._close_down_to(old)
        self.open(new)

    def _close_down_to(self, layer: Layer) -> None:
        """More may be open twice, beneath an overlay and over it. Only the upper one closes."""
        closed = None
        while closed is not layer and layer in self._layers:
            closed = self._layers.pop()
            closed.closed()

    def close_panels(self) -> None:
        """Back to the screen. A replay or a practice match that has taken its place stays open."""
        if panels := self.over(self.overlay):
            self.close(panels[0])

    def close_overlays(self) -> None:
        """Back to the visit's own screen, and to the panels that were open on it."""
        if overlays := self.overlays:
            self.close(overlays[0])

    def close_all(self) -> None:
        layers, self._layers = self._layers, []
        for layer in reversed(layers):
            layer.closed()
        if layers:
            self.changed()

    def confirm(self, title: str, question: str, verb: str, act: Callable[[], object]) -> None:
        """Ask before something that is hard to take back. The answer at hand is no."""

        def agree() -> None:
            self.close()
            act()

        no, yes = Button("no", _("Cancel"), self.close), Button("yes", verb, agree)
        self.open(SimplePanel(title, Prompt(question), no, yes))

    def hear(self, event: ClientEvent) -> None:
        for panel in [layer for layer in self._layers if isinstance(layer, Panel)]:
            if isinstance(event, Refused | Offline):
                panel.waiting = False
            panel.hear(event)
