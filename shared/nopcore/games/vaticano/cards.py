"""Vaticano's cards and its Legend."""

from typing import Annotated, Literal

import msgspec

Side = Literal["guards", "shadows"]
SIDES: tuple[Side, Side] = ("guards", "shadows")


class Face(msgspec.Struct, frozen=True, kw_only=True):
    """One row of the deck."""

    type: Literal["character", "weapon", "legend"]
    """A `legend` row is no card: it says that its `defence` stops its `attack`."""
    side: Side | Literal[""] = ""
    """Whose card it is."""
    name: str = ""
    """In English."""
    name_it: str = ""
    """In Italian, if it has a name there."""
    attack: str = ""
    """The name of the attack that it makes, if any."""
    defence: str = ""
    """The name of its defence, if any."""
    attack_it: str = ""
    """The attack's name in Italian."""
    defence_it: str = ""
    """The defence's name in Italian."""
    copies: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 1
    """How many such cards there are."""

    @property
    def title(self) -> str:
        """In English. A weapon card with no name goes by its two halves."""
        return self.name or " / ".join(filter(None, (self.attack, self.defence)))
