"""The popup that draws whichever of the model's panels is on top."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from nopclient.games.interface import Prompt
from nopclient.i18n import _, word_error
from nopclient.model.controls import Field
from nopclient.model.panel import (
    Button,
    Copyable,
    Grid,
    Heading,
    Panel,
    PanelStack,
    Part,
    TextField,
    Trend,
)
from nopclient.tui.drawing.canvas import Span, wrap
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.drawing.panel_lines import grid_lines, trend_lines
from nopclient.tui.drawing.prompts import INKS
from nopclient.tui.widgets.choice import MenuPopup
from nopclient.tui.widgets.menu import Menu, MenuRow, field_row
from nopclient.tui.widgets.question import QuestionPopup
from nopcore.errors import NopError

_MARGINS = 8
"""The columns that the frame, the cursor and the scroll marks take."""


class PanelPopup(MenuPopup[None]):
    """Shows the top of a stack of panels, and closes when that is empty."""

    columns = 78

    def __init__(self, panels: PanelStack) -> None:
        super().__init__()
        assert panels.top is not None
        self.panels, self._panel = panels, panels.top
        self._menus: dict[Panel, Menu] = {panels.top: self.menu}
        """So that going back finds the cursor where it was."""
        self._floor = panels.overlay

    def shows(self, panels: PanelStack) -> bool:
        """Whether this is the popup for the top of that stack. Each overlay has its own."""
        return panels is self.panels and panels.overlay is self._floor

    def heading(self) -> str:
        return self._panel.title()

    def rows(self) -> Sequence[MenuRow]:
        rows: list[MenuRow] = []
        before: Part | None = None
        for part in self._panel.shown():
            if before is not None and _stand_apart(before, part):
                rows.append(MenuRow(len(rows), [], inert=True))
            rows += self._rows_of(part, len(rows))
            before = part
        return rows

    def _rows_of(self, part: Part, top: int) -> Iterator[MenuRow]:
        width = self.columns - _MARGINS
        lines: Sequence[Sequence[Span]] = []
        match part:
            case Button():
                run = partial(self._attempt, part.run)
                yield MenuRow(part.id, [(part.label, "")], run, help=part.help)
            case Field():
                yield field_row(part._replace(set=partial(self._attempt, part.set)))
            case TextField():
                label = [(f"{part.verb}…", "")]
                yield MenuRow(part.id, label, partial(self._ask, part), help=part.label)
            case Grid():
                head, *body = grid_lines(part, width)
                if any(column.title for column in part.columns):
                    yield MenuRow(top, head, inert=True)
                for row, spans in zip(part.rows, body, strict=True):
                    act = row.open and partial(self._attempt, row.open)
                    yield MenuRow(row.id if act else (top, row.id), spans, act, inert=not act)
            case Prompt():
                lines = [[(text, INKS[part.tone])] for text in wrap(part.text, width)]
            case Heading():
                lines = [[(part.text, "accent bold")]]
            case Copyable():
                paragraphs = part.text.splitlines()
                lines = [[(line, "cyan bold")] for one in paragraphs for line in wrap(one, width)]
            case Trend():
                lines = trend_lines(part, width)
        for at, line in enumerate(lines, top):
            yield MenuRow(at, line, inert=True)

    def _attempt(self, act: Callable[..., object], *given: object) -> None:
        try:
            act(*given)
        except NopError as error:
            self.tell(word_error(error))

    def _ask(self, field: TextField) -> None:
        question = QuestionPopup(field.verb, field.label, field.submit, value=field.value)
        self.app.push_screen(question)

    def keys(self) -> Sequence[Key]:
        *keys, close = super().keys()
        keys += [Key("c", "c", _("Copy"))] if self._to_paste() else []
        return [*keys, close._replace(label=_("Back")) if self.panels.depth > 1 else close]

    def handle(self, key: str) -> None:
        if key in ("escape", "q"):
            self.panels.close()
        elif key == "c" and (text := self._to_paste()):
            self.app.copy_to_clipboard(text)
            self.tell(_("Copied, if your terminal allows it. If not, select it with Shift held."))
        else:
            self.menu.handle(key)

    def _to_paste(self) -> str:
        texts = [part for part in self._panel.shown() if isinstance(part, Copyable)]
        return "\n".join(part.text for part in texts if part.to_paste)

    def redraw(self) -> None:
        if (top := next(reversed(self.panels.over(self._floor)), None)) is None:
            self.close()
            return
        if top is not self._panel:
            self._menus = {one: menu for one, menu in self._menus.items() if one in self.panels}
            self._panel, self.menu = top, self._menus.setdefault(top, Menu(self.rows))
        super().redraw()


def _stand_apart(above: Part, below: Part) -> bool:
    """Whether a blank row goes between two parts."""
    listed = (Button, Field, TextField)
    if isinstance(above, Heading):
        return False
    if isinstance(above, Prompt):
        return not isinstance(below, Prompt)
    return not (isinstance(above, listed) and isinstance(below, listed))
