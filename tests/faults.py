"""Matches and tournaments under many seeded faults, and the check that none of them did harm.

`scripts/faults` runs this for as many faults as asked.
"""

import logging
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.simulations.one_match import MatchSimulation
from tests.simulations.tournament import TournamentSimulation

FIRST_SEED = 1_000_000


class _FailOnBugs(logging.Handler):
    """The server survives a bug of its own, and only logs it."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.bugs = []

    def emit(self, record):
        if not record.getMessage().startswith("Play is paused"):
            self.bugs.append(self.format(record))


def simulate(seed):
    """One seed in twelve is a tournament."""
    kind = MatchSimulation if seed % 12 else TournamentSimulation
    log, watch = logging.getLogger("nopserver"), _FailOnBugs()
    log.addHandler(watch)
    try:
        with tempfile.TemporaryDirectory() as folder:
            simulation = kind(Path(folder), seed).run()
        assert not watch.bugs, watch.bugs[0]
    except Exception as error:
        error.add_note(f"seed {seed}")
        raise
    finally:
        log.removeHandler(watch)
    return simulation


def main(wanted):
    faults, covered, seed = Counter(), Counter(), FIRST_SEED
    while faults.total() < wanted:
        simulation = simulate(seed)
        faults, covered, seed = faults + simulation.faults, covered + simulation.covered, seed + 1
    for heading, counts in (
        (f"{faults.total():,} faults did no harm:", faults),
        ("They fell among:", covered),
    ):
        print(heading)
        for what, number in counts.most_common():
            print(f"{number:>9,}  {what}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
