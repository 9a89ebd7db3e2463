"""The options of a table, from `--option K=V` to typed values."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from nopcore.errors import ErrorCode, NopError
from nopcore.text import N_, clean

Value = bool | int | float | str
Options = Mapping[str, Value]

LEVELS = ("random", "easy", "normal", "skilled", "hard")
BUILT_IN = "built-in"


class BadOption(NopError):
    """An option that does not exist, or a value that it cannot take."""

    code = ErrorCode.OPTION


@dataclass(frozen=True)
class Option:
    """One setting of a game or a table, and how its value is read.

    The type of `default` is the option's type: a switch, a number in `bounds`, or a word.
    """

    name: str
    default: Value
    label: str
    help: str
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] = (0, 0)

    def parse(self, text: str) -> Value:
        text = clean(text)
        if isinstance(self.default, bool):
            return self._choose(text, ("on", "off")) == "on"
        if isinstance(self.default, str):
            return self._choose(text, self.choices) if self.choices else text
        return self._number(text)

    def _choose(self, text: str, choices: tuple[str, ...]) -> str:
        if text.lower() not in choices:
            raise BadOption(
                N_("The option {name} cannot be '{value}'. Choose from: {choices}."),
                name=self.name,
                value=text,
                choices=", ".join(choices),
            )
        return text.lower()

    def _number(self, text: str) -> float:
        low, high = self.bounds
        whole = isinstance(self.default, int)
        try:
            number = int(text) if whole else float(text.replace(",", "."))
        except ValueError:
            number = low - 1
        if not low <= number <= high:
            raise BadOption(
                N_("The option {name} takes a whole number from {low} to {high}, not '{value}'.")
                if whole
                else N_("The option {name} takes a number from {low} to {high}, not '{value}'."),
                name=self.name,
                low=low,
                high=high,
                value=text,
            )
        return number


TABLE_OPTIONS = (
    Option("level", "normal", N_("Bot level"), N_("How well the bots play."), choices=LEVELS),
    Option(
        "pace", 1.2, N_("Bot pace"), N_("Seconds that a bot waits before it moves."), bounds=(0, 30)
    ),
    Option("clock", 0.0, N_("Clock"), N_("Seconds for a decision; 0 for none."), bounds=(0, 3600)),
    Option("hints", True, N_("Hints"), N_("Players may ask for a hint.")),
    Option("private", False, N_("Private"), N_("Unlisted; friends join with a code.")),
    Option("deck", BUILT_IN, N_("Deck"), N_("The cards to play with.")),
)


def settle(known: Iterable[Option], given: Mapping[str, str]) -> dict[str, Value]:
    """A value for every known option: the given one, else its default."""
    by_name = {option.name: option for option in known}
    values = {name: option.default for name, option in by_name.items()}
    for typed, text in given.items():
        name = clean(typed).lower().replace("_", "-")
        if name not in by_name:
            near = difflib.get_close_matches(name, by_name, n=1)
            raise BadOption(
                N_("There is no option '{name}'. Did you mean {choices}?")
                if near
                else N_("There is no option '{name}'. Choose from: {choices}."),
                name=name,
                choices=", ".join(near or by_name),
            )
        values[name] = by_name[name].parse(text)
    return values


def split_pairs(pairs: Iterable[str]) -> dict[str, str]:
    """Read options as they are typed.

    >>> split_pairs(["target=5", "finish-round = on"])
    {'target': '5', 'finish-round': 'on'}
    """
    given = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise BadOption(N_("Write an option as NAME=VALUE, not '{pair}'."), pair=clean(pair))
        given[clean(name)] = clean(value)
    return given


def spell(value: Value) -> str:
    """A value as it is typed.

    >>> spell(True), spell(2.0), spell("hard")
    ('on', '2', 'hard')
    """
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else str(value)
