"""The figures of docs/review.md. Run as `python -m tests.nopcore.review.figures`."""

import time
from itertools import count, islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

import click

from nopcore.bots import choose
from nopcore.review.analysis import Analysis
from noplab.intervals import wilson
from tests.nopcore.bots.play import usual
from tests.nopcore.review.matches import recorded, with_blunder
from tests.nopcore.review.whole import review_of


@click.group()
def main():
    """Matches are numbered from 0, and none of them had a part in fitting the weights."""


@main.command()
@click.argument("game")
@click.argument("levels", nargs=-1)
@click.option("--judged", default=12, help="Matches in which every move is judged.")
@click.option("--matches", default=60, help="Matches in which the luck is measured.")
def levels(game, levels, judged, matches):
    """Each level's loss, mistakes and luck against `normal`, with 95% intervals."""
    for level in levels:
        lucks, judgements = [], []
        for number in range(matches):
            seat = number % 2
            seating = ["normal", level] if seat else [level, "normal"]
            record = recorded(usual(game), seating, f"levels {level} {number}")
            review = review_of(record, [seat] if number < judged else [])
            lucks.append(review.seats[seat].luck)
            judgements += [review.decisions] * (number < judged)
        loss = _ratio(judgements, lambda decision: decision.loss)
        mistakes = _ratio(judgements, lambda decision: decision.grade != "good")
        click.echo(
            f"{level}: {sum(map(len, judgements))} decisions, mean loss {loss}, "
            f"mistakes {mistakes}, luck {_mean(lucks)}"
        )


@main.command()
@click.argument("game")
@click.option("--level", default="skilled", help="Who makes all the other moves.")
@click.option("--matches", default=40)
def blunders(game, level, matches):
    """How often a planted blunder comes first among its seat's mistakes."""
    planted = filter(None, (with_blunder(usual(game), level, f"blunder {n}") for n in count()))
    first = costliest = 0
    for record, seq in islice(planted, matches):
        mistakes = review_of(record, [record.transcript.moves[seq][0]]).mistakes()
        first += [decision.seq for decision in mistakes[:1]] == [seq]
        costliest += bool(mistakes) and max(mistakes, key=lambda d: d.loss).seq == seq
    for what, times in (("First in the list", first), ("The greatest loss", costliest)):
        low, high = wilson(times, matches)
        click.echo(f"{what}: {times} of {matches} ({low:.1%} to {high:.1%})")


@main.command()
@click.argument("levels", nargs=-1)
@click.option("--matches", default=8)
def cost(levels, matches):
    """CPU seconds for one seat of four in NOP: its review, and `hard` on the same decisions."""
    for level in levels:
        charts, reviews, searches = [], [], []
        for number in range(matches):
            seating = [level, "normal", "normal", "normal"]
            record = recorded(usual("nop", 4), seating, f"cost {number}")
            began = time.process_time()
            analysis = Analysis(record, [0])
            parts = analysis.run()
            next(parts)
            charts.append(time.process_time() - began)
            *_, review = parts
            reviews.append(time.process_time() - began)
            game, began = usual("nop", 4), time.process_time()
            for decision in review.decisions:
                choose("hard", game, analysis.sight(decision.seq), Random(number + 1))
            searches.append(time.process_time() - began)
        ratios = [review / search for review, search in zip(reviews, searches, strict=True)]
        click.echo(
            f"{level}: review {fmean(reviews):.2f} s, hard {fmean(searches):.2f} s, "
            f"ratio {sum(reviews) / sum(searches):.2f} ({min(ratios):.2f} to {max(ratios):.2f}), "
            f"slowest chart {max(charts):.3f} s"
        )


def _margin(values):
    """Half of Student's 95% interval for a mean, with a quantile good to 1% from ten values on."""
    return (1.96 + 2.6 / (len(values) - 1)) * stdev(values) / sqrt(len(values))


def _mean(values):
    return f"{fmean(values):+.1%} ± {_margin(values):.1%}"


def _ratio(matches, measure):
    """The mean for a decision. Its interval counts matches, as one's decisions are not apart."""
    sums, sizes = [sum(map(measure, match)) for match in matches], list(map(len, matches))
    mean = sum(sums) / sum(sizes)
    residuals = [total - mean * size for total, size in zip(sums, sizes, strict=True)]
    return f"{mean:.2%} ± {_margin(residuals) / fmean(sizes):.2%}"


if __name__ == "__main__":
    main()
