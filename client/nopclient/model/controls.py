"""What a screen offers, as data: actions, questions and the fields of a form."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class Action(NamedTuple):
    """Something that can be done. A screen lists them by an id, to which a front end binds a key.

    One that is not `offered` is not shown. It can still be run, and the player is told why not.
    """

    label: str
    run: Callable[[], object]
    offered: bool = True


class Choice(NamedTuple):
    """A question with a few answers. Each is a label, a line of help, and the value it gives."""

    title: str
    text: str
    answers: Sequence[tuple[str, str, Any]]


class Field(NamedTuple):
    """One setting in a form. `choices` has the words for each value that can be picked."""

    id: str
    label: str
    help: str
    value: Any
    choices: Mapping[Any, str]
    set: Callable[[Any], object]
    parse: Callable[[str], Any] | None = None
    """Reads a typed number, which may lie between the choices, or raises `NopError`."""

    @property
    def shown(self) -> str:
        return self.choices[self.value]

    def step(self, way: int) -> None:
        self.set(cycle(list(self.choices), self.value, way))


def cycle(choices: Sequence[T], current: T, way: int) -> T:
    """The next choice in either direction, going round at the ends."""
    return choices[(choices.index(current) + way) % len(choices)]
