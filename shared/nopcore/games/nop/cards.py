"""NOP's cards. The rules spell a set of icons as a string of letters, such as `"OS**"`."""

from enum import StrEnum
from functools import cache
from typing import Annotated, Literal

import msgspec

OBJECT, SITUATION, CHARACTER, PROBLEM, POWER_UP, STAR = "OSCPU*"


class Icon(StrEnum):
    """A symbol on a card: what a Production card gives, or what a Project's slot needs."""

    OBJECT = "object"
    SITUATION = "situation"
    CHARACTER = "character"
    PROBLEM = "problem"
    POWER_UP = "power-up"
    STAR = "star"


LETTERS = dict(zip(Icon, (OBJECT, SITUATION, CHARACTER, PROBLEM, POWER_UP, STAR), strict=True))


class Face(msgspec.Struct, frozen=True, kw_only=True):
    """What is printed on a card: one row of the deck."""

    type: Literal["project", "production"]
    """A Project to finish, or a Production card to play on one."""
    name: str
    """In English."""
    name_it: str = ""
    """In Italian, if it has a name there."""
    icons: tuple[Icon, ...]
    """The slots of a Project, or what a Production card gives."""
    points: int = 0
    """What a Project scores."""
    copies: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 1
    """How many such cards there are."""

    @property
    def letters(self) -> str:
        return "".join(LETTERS[icon] for icon in self.icons)


@cache
def fill(needs: str, icons: str) -> str:
    """The slots still open after a component: each icon takes its own kind, else a star.

    >>> fill("OS*", "SC"), fill("OO", "OC"), fill("O*", "P")
    ('O', 'O', 'O*')
    """
    for icon in icons:
        if icon != PROBLEM:
            needs = needs.replace(icon if icon in needs else STAR, "", 1)
    return needs


def second_icon(icons: str) -> str:
    """What is left of a Power Up card once it has solved a Problem."""
    return icons.replace(POWER_UP, "", 1)
