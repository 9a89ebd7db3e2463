"""Vaticano's cards and its Legend."""

from typing import Annotated, Literal

import msgspec

Side = Literal["guards", "shadows"]
SIDES: tuple[Side, Side] = ("guards", "shadows")


class Face(msgspec.Struct, frozen=True, kw_only=True):
    """One row of the deck. A legend row says that its `defence` stops its `attack`."""

    type: Literal["character", "weapon", "legend"]
    side: Side | Literal[""] = ""
    name: str = ""
    name_it: str = ""
    attack: str = ""
    defence: str = ""
    attack_it: str = ""
    defence_it: str = ""
    copies: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 1

    @property
    def title(self) -> str:
        """In English. A weapon card with no name goes by its two halves."""
        return self.name or " / ".join(filter(None, (self.attack, self.defence)))
