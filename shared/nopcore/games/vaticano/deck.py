"""The table of a Vaticano deck: its columns, its words, and what makes it playable."""

from collections.abc import Iterator, Sequence

from nopcore.games import deck_schema
from nopcore.games.deck import NAME_CHARS
from nopcore.games.deck_schema import (
    Column,
    DeckRow,
    DeckSchema,
    Fault,
    WordReader,
    nearest,
    quoted,
)
from nopcore.games.vaticano.cards import SIDES
from nopcore.games.vaticano.rules import TEAM
from nopcore.text import fold

MOST_LEGEND_ROWS = 24
FEWEST = {"character": TEAM, "weapon": 2 * TEAM}
"""A side may exchange its whole hand, and draws before it discards."""

_USES = ("attack", "defence")
_TYPE = WordReader(
    "a type of card", {"character": ["personaggio"], "weapon": ["arma"], "legend": ["legenda"]}
)
_SIDE = WordReader(
    "a side", {"guards": ["guard", "guardie", "guardia"], "shadows": ["shadow", "ombre", "ombra"]}
)


def _settle(rows: Sequence[DeckRow]) -> Iterator[Fault]:
    legend = [row for row in rows if row["type"] == "legend"]
    cards = [row for row in rows if row["type"] in FEWEST]
    faults = [fault for row in (*legend, *cards) for fault in _check_row(row)]
    # Judging the whole by rows that could not be read would report faults that are not there.
    typed = all(row["type"] for row in rows)
    if len(legend) > MOST_LEGEND_ROWS:
        faults.append(
            Fault(f"The Legend has {len(legend)} rows, and the most is {MOST_LEGEND_ROWS}.")
        )
    elif typed and not legend:
        faults.append(Fault("It has no Legend. Add legend rows: each defence, and what it stops."))
    else:
        for use in _USES:
            if all(row[use] for row in rows if row["type"] in ("legend", None)):
                unsure = [row for row in rows if row["type"] is None]
                faults += _spell_as_legend(use, legend + unsure, cards)
    if typed and all(row["side"] and row["copies"] for row in cards):
        faults += _count(cards)
    yield from faults
    if not faults and all(None not in row.cells.values() for row in rows):
        yield from _check_ending(legend, cards)
        _name_weapons(legend, cards)


def _check_row(row: DeckRow) -> Iterator[Fault]:
    kind = row["type"]
    if kind == "legend":
        row.cells.update(side="", copies=1)
    elif row["side"] == "":
        yield row.fault("side", f"This is empty. Choose from: {', '.join(SIDES)}.")
    if kind == "character" and row["name"] == "":
        yield row.fault("name", "This is empty. Give the character a name.")
    empty = [use for use in _USES if row[use] == ""]
    if kind != "weapon":
        for use in empty:
            yield row.fault(use, f"This is empty. A {kind} row needs an attack and a defence.")
    elif len(empty) == len(_USES):
        yield row.fault("attack", "A weapon card needs an attack, a defence, or both.")


def _spell_as_legend(use: str, legend: list[DeckRow], cards: list[DeckRow]) -> Iterator[Fault]:
    """Cards may name a weapon in any case, and in either language."""
    known: dict[str, str] = {}
    for row in legend:
        row.cells[use] = known.setdefault(fold(row[use]), row[use])
    italian: dict[str, set[str]] = {}
    for row in legend:
        italian.setdefault(fold(row[f"{use}_it"] or ""), set()).add(row[use])
    for row in cards:
        if not row[use]:
            continue
        word = fold(row[use])
        meant = {known[word]} if word in known else italian.get(word, set())
        if len(meant) == 1:
            (row.cells[use],) = meant
        elif meant:
            choices = " or ".join(sorted(meant))
            yield row.fault(use, f"{quoted(row[use])} could be {choices}. Write one of those.")
        else:
            near = nearest(word, known.values())
            advice = f"Did you mean '{near}'?" if near else "Add a legend row for it."
            yield row.fault(use, f"The Legend has no {use} {quoted(row[use])}. {advice}")


def _count(cards: list[DeckRow]) -> Iterator[Fault]:
    for side in SIDES:
        for kind, fewest in FEWEST.items():
            count = sum(row["copies"] for row in _of(cards, kind, side))
            if count < fewest:
                yield Fault(f"Too few {kind} cards: the {side} have {count}, and need {fewest}.")


def _check_ending(legend: list[DeckRow], cards: list[DeckRow]) -> Iterator[Fault]:
    """Any two characters may be the last, and without the stalemate rule one must still fall."""
    stops = {(row["defence"], row["attack"]) for row in legend}

    def piercing(side: str) -> set[str]:
        """The attacks that some weapon card of this side does not stop."""
        shields = {row["defence"] for row in _of(cards, "weapon", side)}
        return {attack for _, attack in stops if any((s, attack) not in stops for s in shields)}

    through = {side: piercing(other) for side, other in zip(SIDES, SIDES[::-1], strict=True)}
    spare = {side: {row["attack"] for row in _of(cards, "weapon", side)} for side in SIDES}

    def fells(attacker: DeckRow, defender: DeckRow) -> bool:
        attacks = (spare[attacker["side"]] | {attacker["attack"]}) & through[attacker["side"]]
        return any((defender["defence"], attack) not in stops for attack in attacks)

    guards, shadows = (
        {(row["attack"], row["defence"]): row for row in _of(cards, "character", side)}.values()
        for side in SIDES
    )
    for guard in guards:
        for shadow in shadows:
            if not fells(guard, shadow) and not fells(shadow, guard):
                yield guard.fault(
                    "defence",
                    f"{quoted(guard['name'])} and {quoted(shadow['name'])} (row {shadow.number}) "
                    "stop each other whatever they hold, so a game might never end. "
                    "Change a defence, or add another attack.",
                )
                break


def _name_weapons(legend: list[DeckRow], cards: list[DeckRow]) -> None:
    """A weapon card with no name is called after what it does."""
    italian = {(use, row[use]): row[f"{use}_it"] for row in legend for use in _USES}
    for row in cards:
        if not row["name"]:
            uses = [use for use in _USES if row[use]]
            row.cells["name"] = _joined([row[use] for use in uses])
            if not row["name_it"]:
                row.cells["name_it"] = _joined([italian[use, row[use]] or row[use] for use in uses])


def _joined(weapons: list[str]) -> str:
    return " + ".join(weapons)[:NAME_CHARS].strip()


def _of(cards: list[DeckRow], kind: str, side: str) -> list[DeckRow]:
    return [row for row in cards if row["type"] == kind and row["side"] == side]


DECK_SCHEMA = DeckSchema(
    (
        Column("type", _TYPE, ("tipo",)),
        Column("side", lambda text: text and _SIDE(text), ("lato", "fazione", "parte")),
        deck_schema.NAME,
        deck_schema.NAME_IT,
        Column("attack", deck_schema.read_name, ("attacco",)),
        Column("defence", deck_schema.read_name, ("defense", "difesa")),
        deck_schema.in_italian("attack", "attacco"),
        deck_schema.in_italian("defence", "difesa", "defense it"),
        deck_schema.COPIES,
    ),
    _settle,
)
