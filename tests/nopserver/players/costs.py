"""Prints the table of costs in docs/players.md: CPU time, with two players and a long ledger."""

import tempfile
import time
from pathlib import Path

from nopcore.protocol.admin import VoidMatch
from nopserver.players.skill import MODEL, NEWCOMER, rated, tallied
from nopserver.store.ledger import LedgerRows, RatedSeat
from tests.nopserver.players.linking import code_of, link
from tests.nopserver.players.matches import beat, profile
from tests.world import World

MATCHES = 5000


def repeat(world, match, windows):
    """Enter a match in the ledger again and again, with the winners in turn."""
    rows, journal = LedgerRows(world.journal), world.journal
    skills = [journal.skill("nop", window.key) or NEWCOMER for window in windows]
    for number in range(MATCHES):
        places, serial = (1 + number % 2, 2 - number % 2), rows.new_serial()
        for seat, (was, now) in enumerate(zip(skills, rated(skills, places), strict=True)):
            key, won = windows[seat].key, places[seat] == 1
            row = serial, seat, match, "nop", MODEL, key, places[seat], won
            rows.save(RatedSeat(*row, was.mu, was.sigma, now.mu, now.sigma))
            skills[seat] = tallied(now, won)
            journal.set_skill("nop", key, "", skills[seat])
    journal.commit()
    world.restart()


def show(what, act):
    began = time.process_time()
    act()
    print(f"| {what} | {1000 * (time.process_time() - began):.0f} ms |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        world = World(Path(folder))
        anna, bo, laptop = map(world.arrive, ("Anna", "Bo", "Laptop"))
        first = beat(anna, bo)
        repeat(world, beat(anna, bo), (anna, bo))
        beat(laptop, bo)
        show("A profile", lambda: profile(bo, "Anna"))
        show("Linking a device that has just played", lambda: link(laptop, code_of(anna), True))
        show("Voiding the first match", lambda: world.nopadmin(VoidMatch(first)))
        world.journal.close()
