"""Where everything lies on a table of a given size."""

from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Region

from nopcore.games.vaticano.rules import TEAM

SIDEBAR_FROM = 110
"""The width from which the Legend and the log get a column."""


class Build(NamedTuple):
    """The rows of a character's two halves. The edges and the rule between them add three."""

    character: int
    weapon: int

    @property
    def height(self) -> int:
        return self.character + self.weapon + 3


SMALL, MEDIUM, LARGE = Build(2, 2), Build(3, 2), Build(6, 5)
"""With no portrait, with a miniature, and with pictures of the character and its weapons."""
_NARROWEST_MEDIUM = 18


@dataclass(frozen=True)
class VaticanoLayout:
    """Where each part of Vaticano's table lies.

    `arena` lies between the teams. `log` is None when the arena has to hold it.
    """

    build: Build
    header: Region
    far: Region
    arena: Region
    near: Region
    legend: Region
    log: Region | None
    prompt: Region

    @property
    def field(self) -> Region:
        return self.far.union(self.near)


def lay_out(width: int, height: int, arming: bool) -> VaticanoLayout:
    """While `arming`, the enemy's empty weapon halves give their rows to the player's cards."""
    sidebar = min(width - 80, max(30, width // 4), 56) if width >= SIDEBAR_FROM else 0
    field = min((width - sidebar) // TEAM, 26) * TEAM
    rows = height - (3 if sidebar else 5)
    # One row short of an arena, or of one that names the sides, the header gives up its own.
    headed = bool(sidebar) or rows - 2 * SMALL.height not in (0, 3)
    rows += not headed
    builds = (LARGE, MEDIUM) if field >= TEAM * _NARROWEST_MEDIUM else (LARGE,)
    build = next((build for build in builds if rows >= 2 * build.height + 4), SMALL)
    arena = max(min(rows - 2 * build.height, 10), 1)
    lent = build.weapon + 1 if arming else 0
    x, y = (width - field - sidebar) // 2, max(rows - 2 * build.height - arena, 0) // 2 + headed
    far = Region(x, y, field, build.height - lent)
    middle = Region(x, far.bottom, field, arena)
    near = Region(x, middle.bottom, field, build.height + lent)
    if sidebar:
        column = Region(far.right, y, sidebar, near.bottom - y)
        legend, log = column.split_horizontal(min(12, column.height - 6))
        prompt = Region(x + 1, near.bottom, field + sidebar - 2, 2)
    else:
        legend, log = Region(x + 1, near.bottom, field - 1, 2), None
        prompt = Region(x + 1, legend.bottom, field - 2, 2)
    return VaticanoLayout(
        build, Region(0, 0, width, int(headed)), far, middle, near, legend, log, prompt
    )


def place_in(row: Region, place: int) -> Region:
    width = row.width // TEAM
    gap = width > 18
    return Region(row.x + place * width, row.y, width - gap, row.height)
