"""The `noplab arena` command, and its report."""

import json
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import click

from nopcore.decks.choose import deck_for, game_with
from nopcore.describe import Json
from nopcore.errors import NopError
from nopcore.options import LEVELS, split_pairs
from nopcore.text import clean
from noplab import flags
from noplab.arena import ratings
from noplab.arena.entrants import arena_bot
from noplab.arena.round_robin import MOST_BOTS, ArenaTotals, RoundRobin
from noplab.intervals import wilson
from noplab.summary import what_was_played
from noplab.workers import run_with_progress

MOST_REASONS = 5
"""How many of a bot's reasons for forfeiting are reported, from the commonest."""


@click.command()
@flags.game
@click.option(
    "--bots",
    required=True,
    metavar="A,B,C",
    help=f"Each is a level ({', '.join(LEVELS)}), a module:callable, or a command that reads and "
    "writes the lines of nopclient --json.",
)
@click.option(
    "--deals",
    type=click.IntRange(1, 100_000),
    default=100,
    show_default=True,
    metavar="N",
    help="Each pair plays each deal twice, changing seats.",
)
@click.option(
    "--move-seconds",
    "seconds",
    type=click.FloatRange(0.001, 3600),
    default=10,
    show_default=True,
    metavar="S",
    help="A bot of your own that takes longer forfeits the match.",
)
@flags.seed
@flags.options
@flags.deck
@flags.jobs
@flags.as_json
def arena(
    game: str,
    bots: str,
    deals: int,
    seconds: float,
    seed: int,
    options: tuple[str, ...],
    path: Path | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Rate bots by a round robin of two-player matches.

    \b
    Examples:
      noplab arena nop --bots easy,normal,mybot:choose
      noplab arena vaticano --bots "normal,node bot.js" --deals 500
    """
    names = tuple(arena_bot(text, seconds).name for text in bots.split(","))
    if not 2 <= len(set(names)) == len(names) <= MOST_BOTS:
        raise NopError("Name 2 to {most} bots, each once, with commas between.", most=MOST_BOTS)
    rules = game_with(deck_for(game, path), 2, split_pairs(options))
    totals = ArenaTotals()
    with closing(RoundRobin(rules, names, seed, seconds)) as round_robin:
        for batch in run_with_progress(round_robin, deals * len(round_robin.pairs), jobs):
            totals.add(batch)
    summary = _summarise(round_robin, deals, totals)
    if as_json:
        click.echo(json.dumps(summary))
    else:
        _print(rules.title, summary)


def _summarise(round_robin: RoundRobin, deals: int, totals: ArenaTotals) -> Json:
    game, matches = round_robin.game, 2 * deals
    wins = {pair: sum(points) for pair, points in totals.points.items()}
    elo = ratings.elo(wins, matches)
    intervals = ratings.intervals(totals.points, Random(round_robin.seed))
    wins |= {(other, one): matches - won for (one, other), won in wins.items()}
    ranked = sorted(elo, key=lambda name: -elo[name])

    def describe(name: str) -> Json:
        rivals, moves = [rival for rival in ranked if rival != name], totals.moves[name]
        forfeits = Counter({why: n for (bot, why), n in totals.forfeits.items() if bot == name})
        return {
            "name": name,
            "rating": elo[name],
            "interval": intervals[name],
            "wins": sum(wins[name, rival] for rival in rivals) / (matches * len(rivals)),
            "against": {
                rival: {
                    "wins": wins[name, rival] / matches,
                    "interval": wilson(wins[name, rival], matches),
                }
                for rival in rivals
            },
            "ms_per_move": totals.microseconds[name] / moves / 1000 if moves else None,
            "forfeits": forfeits.total(),
            "reasons": dict(forfeits.most_common(MOST_REASONS)),
        }

    return {
        **what_was_played(game, round_robin.seed),
        "deals": deals,
        "bots": list(map(describe, ranked)),
    }


def _print(title: str, summary: Json) -> None:
    from rich.console import Console
    from rich.text import Text

    from noplab.report import figures_table

    console, bots = Console(highlight=False), summary["bots"]
    console.print(Text(f"{title}, {summary['deck']} deck", "bold"))
    console.print(f"Each pair played {summary['deals']:,} deals twice. Seed: {summary['seed']}.\n")
    table = figures_table("Bot", "Elo", "95% interval", "Wins", "ms a move", "Forfeits")
    pairs = figures_table("Wins against", *(str(place + 1) for place in range(len(bots))))
    for place, bot in enumerate(bots, 1):
        label, ms = Text(f"{place}. {clean(bot['name'])}"), bot["ms_per_move"]
        table.add_row(
            label,
            f"{bot['rating']:.0f}",
            "{:.0f} to {:.0f}".format(*bot["interval"]),
            f"{bot['wins']:.0%}",
            "" if ms is None else f"{ms:,.2f}",
            str(bot["forfeits"]),
        )
        against = (bot["against"].get(rival["name"]) for rival in bots)
        pairs.add_row(label, *(f"{one['wins']:.0%}" if one else "" for one in against))
    console.print(table, "", pairs)
    for bot in bots:
        for reason, times in bot["reasons"].items():
            console.print(Text(f"{clean(bot['name'])} forfeited {times}: it {reason}."))
