"""Matches and tournaments under many seeded faults, and the check that none of them did harm.

`scripts/faults` runs this for as many faults as asked.
"""

import logging
import sys
import tempfile
import traceback
from collections import Counter
from itertools import count
from pathlib import Path

from tests.simulations.one_match import MatchSimulation
from tests.simulations.tournament import TournamentSimulation

FIRST_SEED = 1_000_000
MOST_FAILURES = 10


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
    """A long run goes on after a failure, so that it finds the next ones too."""
    faults, covered, seeds, failures = Counter(), Counter(), count(FIRST_SEED), 0
    while faults.total() < wanted and failures < MOST_FAILURES:
        try:
            simulation = simulate(next(seeds))
        except Exception:
            traceback.print_exc()
            failures += 1
        else:
            faults, covered = faults + simulation.faults, covered + simulation.covered
    if failures:
        sys.exit(f"{failures} seeds failed. tests.faults.simulate(SEED) runs one again.")
    for heading, counts in (
        (f"{faults.total():,} faults did no harm:", faults),
        ("They fell among:", covered),
    ):
        print(heading)
        for what, number in counts.most_common():
            print(f"{number:>9,}  {what}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
