"""The `noplab review` command."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from nopcore.describe import Json, describe_move
from nopcore.review.analysis import Analysis
from nopcore.review.result import Decision, Review
from nopcore.review.wording import fields_of, why_worse
from nopcore.text import fill
from noplab import flags, records
from noplab.progress import progress_bar

MOST_LISTED = 5
CHART_WIDTH = 60
_BARS, _ASCII_BARS = "▁▂▃▄▅▆▇█", "_.-=+*#@"
_MARKS = {"slip": "?!", "mistake": "?", "blunder": "??"}


@click.command()
@click.argument("file", metavar="RECORD", type=flags.FILE)
@click.option("--seat", type=int, metavar="N", help="Judge only this seat. The first is 0.")
@flags.as_json
def review(file: Path, seat: int | None, as_json: bool) -> None:
    """Find the mistakes and the luck in a match record.

    Each move is judged by what its seat knew then.

    \b
    Examples:
      noplab review match.json
      noplab review match.json --seat 0 --json
    """
    analysis = Analysis(records.read(file), None if seat is None else [seat])
    found = _run_with_progress(analysis)
    click.echo(json.dumps(_as_json(analysis, found)) if as_json else _as_text(analysis, found))


def _run_with_progress(analysis: Analysis) -> Review:
    parts = analysis.run()
    found = next(parts)
    with progress_bar("Judging", found.total) as advance:
        for further in parts:
            advance(further.done - found.done)
            found = further
    return found


def _as_json(analysis: Analysis, found: Review) -> Json:
    def decision_as_json(decision: Decision) -> Json:
        number = analysis.decision_number(decision)
        return {
            "seq": decision.seq,
            "seat": decision.seat,
            "loss": decision.loss,
            "best": describe_move(decision.best, number),
            "played": describe_move(decision.played, number),
            "grade": decision.grade,
            "guess": decision.guess,
            "reason": _why(analysis, found, decision) if decision.loss else "",
        }

    return {
        "chances": found.chances,
        "decisions": [decision_as_json(decision) for decision in found.decisions],
        "seats": [
            {
                "name": summary.name,
                "loss": summary.loss,
                "luck": summary.luck,
                "mistakes": [decision.seq for decision in found.mistakes(seat)],
            }
            for seat, summary in enumerate(found.seats)
        ],
    }


def _as_text(analysis: Analysis, found: Review) -> str:
    lines = [f"{analysis.game.title}, {len(found.chances) - 1} moves."]
    for seat in range(len(found.seats)):
        lines += ["", *_seat_lines(analysis, found, seat)]
    return "\n".join(lines)


def _seat_lines(analysis: Analysis, found: Review, seat: int) -> Iterator[str]:
    summary, mistakes = found.seats[seat], found.mistakes(seat)
    end = "won" if found.chances[-1][seat] else "lost"
    cost = f"Mistakes cost {summary.loss:.0%}. " if mistakes else "No mistakes. "
    cost = "" if summary.loss is None else cost
    yield f"Seat {seat}, {summary.name}, {end}. {cost}Luck {round(100 * (summary.luck or 0)):+}%."
    yield f"  Chance to win  {_chart([row[seat] for row in found.chances])}"
    for decision in mistakes[:MOST_LISTED]:
        critic = analysis.game.critic(analysis.sight(decision.seq))
        mark, played = _MARKS[decision.grade], critic.spell(decision.played)
        yield f"  {mark:2} {-decision.loss:6.1%}  Move {decision.seq + 1}: {played}."
        yield f"{'':13}{_why(analysis, found, decision)}"
        yield f"{'':13}Better: {critic.spell(decision.best)}."
    if smaller := len(mistakes[MOST_LISTED:]):
        yield f"  And {smaller} smaller, which --json lists."


def _why(analysis: Analysis, found: Review, decision: Decision) -> str:
    game = analysis.game
    fields = fields_of(decision, game.card_title, [summary.name for summary in found.seats])
    plural = "s" * (fields["n"] != 1)
    fields |= {unit + "s": f"{fields['n']} {unit}{plural}" for unit in ("point", "slot")}
    return " ".join(fill(sentence, fields) for sentence in why_worse(game, decision))


def _chart(chances: list[float]) -> str:
    bars = _BARS if (sys.stdout.encoding or "").lower().startswith("utf") else _ASCII_BARS
    width, last = min(CHART_WIDTH, len(chances)), len(chances) - 1
    shown = [chances[column * last // max(1, width - 1)] for column in range(width)]
    return "".join(bars[min(int(chance * len(bars)), len(bars) - 1)] for chance in shown)
