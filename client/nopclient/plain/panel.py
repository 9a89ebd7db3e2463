"""Any of the model's panels, as sentences and a numbered menu."""

from collections.abc import Callable, Iterator, Sequence

from nopclient.games.interface import Prompt
from nopclient.i18n import _, word_error
from nopclient.model.controls import Field
from nopclient.model.panel import (
    Button,
    Control,
    Copyable,
    Grid,
    GridColumn,
    Heading,
    Panel,
    PanelStack,
    Row,
    TextField,
    Trend,
)
from nopclient.plain.console import BACK_WORDS, Console
from nopcore.errors import NopError


def sentences(panel: Panel) -> Iterator[str]:
    """All that is not chosen from the menu."""
    for part in panel.shown():
        match part:
            case Prompt() | Heading():
                yield part.text
            case Copyable():
                yield from part.text.splitlines()
            case Trend():
                yield part.in_words()
            case Grid():
                yield from (_in_words(part.columns, row) for row in part.rows if not row.open)


class PanelNarrator:
    """Says the whole of a panel that has come to the top, and from then on what is new in it."""

    def __init__(self, say: Callable[..., None]) -> None:
        self._say = say
        self._panel: Panel | None = None
        self._told: list[str] = []

    def tell(self, panel: Panel | None) -> None:
        lines = list(sentences(panel)) if panel and not panel.waiting else []
        self._say(*(line for line in lines if panel is not self._panel or line not in self._told))
        self._panel, self._told = panel, lines


def choices(panel: Panel) -> Iterator[tuple[str, str]]:
    """Each control's label and id."""
    for part in panel.shown():
        match part:
            case Button():
                yield f"{part.label}: {part.help}" if part.help else part.label, part.id
            case Field():
                yield f"{part.label}: {part.shown}", part.id
            case TextField():
                yield part.verb, part.id
            case Grid():
                yield from ((_in_words(part.columns, row), row.id) for row in part.rows if row.open)


def _in_words(columns: Sequence[GridColumn], row: Row) -> str:
    cells = [(column.title, cell) for column, cell in zip(columns, row.cells, strict=True) if cell]
    return ", ".join(f"{title} {cell}".strip() for title, cell in cells)


async def ask_in_panel(console: Console, panels: PanelStack, panel: Panel) -> None:
    """Put its menu once, and do what is chosen."""
    chosen = await console.choose_or_back(panel.title(), list(choices(panel)))
    control = next((one for one in panel.controls() if one.id == chosen), None)
    try:
        if control is not None:
            await _use(console, control)
        elif chosen is None:
            panels.close()
    except NopError as error:
        console.say(word_error(error))


async def _use(console: Console, control: Control) -> None:
    match control:
        case Button(run=run) | Row(open=run) if run:
            run()
        case Field():
            await change_field(console, control)
        case TextField():
            if typed := await console.ask(f"{control.label} {_('An empty line goes back.')}"):
                control.submit(typed)


async def change_field(console: Console, field: Field) -> None:
    # Typed as it is: in a list of numbers, choice 1 would be two seats.
    if (parse := field.parse) is not None:
        question = f"{field.help} {_('Type a number, or an empty line to keep it.')}"
        await ask_until_taken(
            console, question, lambda line: field.set(parse(line) if line else field.value)
        )
    else:
        labelled = [(words, value) for value, words in field.choices.items()]
        back = dict.fromkeys(BACK_WORDS, field.value)
        field.set(await console.choose(field.help or field.label, labelled, back))


async def ask_until_taken(console: Console, question: str, take: Callable[[str], object]) -> None:
    while True:
        try:
            take(await console.ask(question))
            return
        except NopError as error:
            console.say(word_error(error))
