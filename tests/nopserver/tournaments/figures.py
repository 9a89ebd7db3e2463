"""Prints the table of rounds and repeats in docs/tournaments.md."""

from itertools import chain, combinations
from random import Random

from tests.nopserver.tournaments.paper import TABLES, play_out, started, tables_of

COUNTS = 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 20, 25, 32, 64


def rounds_and_repeats(kind, count):
    rounds = tables_of(play_out(started(kind, count, TABLES), Random(count)))
    pairs = [pair for table in chain(*rounds) for pair in combinations(sorted(table), 2)]
    return len(rounds), len(pairs) - len(set(pairs))


if __name__ == "__main__":
    print("| Entrants |", " | ".join(map(str, COUNTS)), "|")
    print("|---" * (len(COUNTS) + 1) + "|")
    for title, kind in ("Swiss", "swiss"), ("Round robin", "round-robin"):
        rows = zip(*(rounds_and_repeats(kind, count) for count in COUNTS), strict=True)
        for what, row in zip(("rounds", "repeats"), rows, strict=True):
            print(f"| {title}: {what} |", " | ".join(map(str, row)), "|")
