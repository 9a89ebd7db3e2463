"""The table of a NOP deck: its columns, its words, and what makes it playable."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from nopcore.games import deck_schema
from nopcore.games.deck_schema import BadCell, Column, DeckRow, DeckSchema, Fault, WordReader
from nopcore.games.nop.cards import Icon
from nopcore.games.nop.rules import DEALT
from nopcore.text import fold

MOST_SLOTS = 10
MOST_POINTS = 30
FEWEST_CARDS = 2 * DEALT

_TYPE = WordReader("a type of card", {"project": ["progetto"], "production": ["produzione"]})
_ICON = WordReader(
    "an icon",
    {
        Icon.OBJECT: ["oggetto"],
        Icon.SITUATION: ["situazione"],
        Icon.CHARACTER: ["personaggio"],
        Icon.PROBLEM: ["problema"],
        Icon.POWER_UP: ["potenziamento"],
        Icon.STAR: ["stella", "jolly"],
    },
)
_STARS = re.compile("[*★☆⭐]\ufe0f?")
_WORD = re.compile(r"power\W?up\b|[^\s+,;/|&]+")


def _read_icons(text: str) -> list[str]:
    """The icons in a cell, in their order.

    >>> " ".join(_read_icons("Oggetto+Power Up, **"))
    'object power-up star star'
    """
    words = _WORD.findall(_STARS.sub(" star ", fold(text)))
    if len(words) > MOST_SLOTS:
        raise BadCell(f"That is {len(words)} icons, and the most is {MOST_SLOTS}.")
    icons, unknown = [], []
    for word in words or [""]:
        try:
            icons.append(_ICON(word))
        except BadCell as error:
            unknown.append(str(error))
    if unknown:
        raise BadCell(" ".join(dict.fromkeys(unknown)))
    return icons


def _settle(rows: Sequence[DeckRow]) -> Iterator[Fault]:
    projects = [row for row in rows if row["type"] == "project"]
    production = [row for row in rows if row["type"] == "production"]
    for row in rows:
        if row["name"] == "":
            yield row.fault("name", "This is empty. Give the card a name.")
    for row in projects:
        yield from _check_project(row)
    for row in production:
        yield from _check_production(row)
    # Judging the whole by rows that could not be read would report faults that are not there.
    if not all(row["type"] and row["copies"] for row in rows):
        return
    for kind, cards in (("Projects", projects), ("Production cards", production)):
        if (count := sum(row["copies"] for row in cards)) < FEWEST_CARDS:
            yield Fault(f"Too few {kind}: it has {count}, and two players need {FEWEST_CARDS}.")
    if production and all(row["icons"] for row in production):
        supply = Counter(icon for row in production for icon in row["icons"] * row["copies"])
        for row in projects:
            yield from _check_supply(row, supply)


def _check_project(row: DeckRow) -> Iterator[Fault]:
    if row["points"] == 0:
        yield row.fault("points", f"A Project needs points, from 1 to {MOST_POINTS}.")
    if (row["icons"] or []).count(Icon.PROBLEM) > 1:
        yield row.fault("icons", "A Project has one problem slot at most.")


def _check_production(row: DeckRow) -> Iterator[Fault]:
    icons = row["icons"] or []
    if row["points"]:
        yield row.fault("points", "Only a Project has points. Leave this empty.")
    if len(icons) > 2:
        yield row.fault("icons", f"A Production card has one or two icons, not {len(icons)}.")
    if Icon.STAR in icons:
        yield row.fault("icons", "Only a Project has stars. Choose another icon.")
    if Icon.PROBLEM in icons and len(icons) > 1:
        yield row.fault("icons", "A Problem stands alone on its card. Remove the other icon.")


def _check_supply(row: DeckRow, supply: Counter[str]) -> Iterator[Fault]:
    """An icon takes a star only when its own slots are full, so it is enough to count icons."""
    slots = Counter(row["icons"])
    stars = slots.pop(Icon.STAR, 0)
    spare = sum(count for icon, count in (supply - slots).items() if icon != Icon.PROBLEM)
    lacking = slots - supply + Counter({Icon.STAR: stars - spare})
    if lacking:
        short = " and ".join(f"{count} {icon}" for icon, count in lacking.items())
        yield row.fault(
            "icons", f"No cards can finish this Project. Add Production cards to fill {short}."
        )


DECK_SCHEMA = DeckSchema(
    (
        Column("type", _TYPE, ("tipo",)),
        deck_schema.NAME,
        deck_schema.NAME_IT,
        Column("icons", _read_icons, ("icone", "icon")),
        Column("points", deck_schema.whole_number(0, MOST_POINTS, empty=0), ("punti",)),
        deck_schema.COPIES,
    ),
    _settle,
)
