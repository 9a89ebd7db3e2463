"""The designer's report: an experiment's summary as tables and bars."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rich import box
from rich.bar import Bar
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from nopcore.describe import Json
from nopcore.options import spell
from noplab.experiment import Experiment, Totals
from noplab.intervals import spell_interval
from noplab.summary import summarise

_BINS = 10


def report(experiment: Experiment, totals: Totals) -> Iterator[RenderableType]:
    game, summary = experiment.game, summarise(experiment, totals)
    intervals = summary["intervals"]
    options = ", ".join(f"{name}={spell(value)}" for name, value in game.values.items())
    yield Text.assemble(
        (f"{game.title}, {game.deck.name} deck", "bold"),
        f"\nMatches: {totals.matches:,}. Players: {game.seats}. Seed: {experiment.seed}.",
        f"\nOptions: {options}.\nRanges are 95% intervals.",
    )
    yield _means(summary, totals.counts)
    yield _lengths(totals.counts["moves"])
    by_bot = summary["wins_by_bot"]
    if len(by_bot) > 1:
        yield _wins("Bot", by_bot, by_bot.values(), intervals["wins_by_bot"].values())
    seats = game.sides or ["1 (plays first)", *map(str, range(2, game.seats + 1))]
    heading = "Side" if game.sides else "Seat"
    yield _wins(heading, seats, summary["wins_by_seat"], intervals["wins_by_seat"])
    for kind in dict.fromkeys(card["type"] for card in summary["cards"]):
        yield _cards(kind, [card for card in summary["cards"] if card["type"] == kind])
    yield Text(
        "Chosen: how often in a match, for each copy of the card.\n"
        "Wins: how often a player who chose it won that match."
    )


def figures_table(first: str, *figures: str) -> Table:
    """A table with a column of labels, then columns of figures. An empty heading is for a bar."""
    columns = [
        Column(name, justify="right", no_wrap=True) if name else Column(max_width=20)
        for name in figures
    ]
    label = Column(first, overflow="fold")
    return Table(label, *columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def _bar(value: float, most: float) -> Bar:
    return Bar(most or 1, 0, value, color="cyan")


def _means(summary: Json, counts: dict[str, Counter[int]]) -> Table:
    table = figures_table("In a match", "Mean", "Range", "SD", "Least", "Most")
    for name, values in counts.items():
        low, high = summary["intervals"][f"mean_{name}"]
        table.add_row(
            name,
            f"{summary[f'mean_{name}']:.2f}",
            f"{low:.2f} to {high:.2f}",
            f"{summary[f'sd_{name}']:.2f}",
            str(min(values)),
            str(max(values)),
        )
    return table


def _lengths(moves: Counter[int]) -> Table:
    width = (max(moves) - min(moves)) // _BINS + 1
    bins = {
        start: sum(moves[length] for length in range(start, start + width))
        for start in range(min(moves), max(moves) + 1, width)
    }
    table = figures_table("Moves", "Matches", "")
    for start, matches in bins.items():
        label = f"{start} to {start + width - 1}" if width > 1 else str(start)
        table.add_row(label, f"{matches / moves.total():.1%}", _bar(matches, max(bins.values())))
    return table


def _wins(
    heading: str, names: Iterable[str], shares: Iterable[float], intervals: Iterable[list[float]]
) -> Table:
    table = figures_table(heading, "Wins", "Range", "")
    for name, share, interval in zip(names, shares, intervals, strict=True):
        table.add_row(Text(name), f"{share:.1%}", spell_interval(interval), _bar(share, 1))
    return table


def _cards(kind: str, cards: list[Json]) -> Table:
    table = figures_table(kind.capitalize(), "Chosen", "", "Wins", "Range")
    rated = [(card["chosen"] / card["copies"], card) for card in cards]
    rated.sort(key=lambda pair: -pair[0])
    for chosen, card in rated:
        wins = (f"{card['wins']:.1%}", spell_interval(card["interval"])) if chosen else ("-", "-")
        table.add_row(Text(card["name"]), f"{chosen:.2f}", _bar(chosen, rated[0][0]), *wins)
    return table
