"""Each act is stored whole or not at all, though the disk is full or the server is killed."""

import pytest

from nopcore.protocol import admin
from nopcore.protocol import tournaments as asks
from nopcore.protocol.codec import pack
from nopcore.protocol.players import LinkDevice, Rename
from nopcore.protocol.table import ADJOURN, AskTable
from tests.nopserver.players.linking import code_of
from tests.nopserver.players.matches import beat
from tests.nopserver.table.polling import ask
from tests.nopserver.tournaments.evening import Evening
from tests.world import World

ACTS = {
    "ban": lambda cup: ("Anna", admin.Ban("Bo")),
    "rename": lambda cup: ("Bo", Rename("Bob")),
    "link": lambda cup: ("Eve", LinkDevice(code_of(cup["Cy"].window), merge=True)),
    "result": lambda cup: ("Anna", asks.SetResult("Cup", 1, ("Bo",))),
    "end": lambda cup: ("Anna", asks.EndTournament("Cup")),
    "withdraw": lambda cup: ("Di", asks.LeaveTournament("Cup")),
    "adjourn": lambda cup: ("Bo", AskTable(cup["Bo"].window.match, ADJOURN)),
}


def stored(world):
    """What a restart finds. The acts' log and the devices have times in them."""
    world.restart(reconnect=False)
    world.wait(1)
    tables = [
        "matches",
        "seats",
        "moves",
        "ratings",
        "rated_seats",
        "marks",
        "players",
        "tournament_parts",
    ]
    rows = {name: world.journal.db.execute(f"SELECT * FROM {name}").fetchall() for name in tables}
    adjourned = [table.name for table in world.server.tables.by_name.values() if table.adjourned]
    world.journal.close()
    return rows, adjourned


def evening(folder, act):
    """Anna and Cy have not come to their table. Bo and Di play, and Di wants to adjourn."""
    folder.mkdir()
    cup = Evening(world := World(folder), ["Anna", "Bo", "Cy", "Di"])
    cup["Anna"].comes = cup["Cy"].comes = False
    cup.start().do(admin.Grant("Anna"))
    beat(world.arrive("Eve"), world.arrive("Flo"))
    assert ask(cup["Di"].window, ADJOURN) is None
    name, request = ACTS[act](cup)
    window = next(window for window in world.windows if window.session.name == name)
    return world, lambda: window.send_raw(pack(request))


@pytest.mark.parametrize("act", ACTS)
def test_an_act_is_told_only_once_it_is_stored_and_is_lost_whole(tmp_path, act):
    before = stored(evening(tmp_path / "before", act)[0])
    world, send = evening(tmp_path / "after", act)
    send()
    after = stored(world)
    assert after != before

    for room_again in False, True:
        world, send = evening(tmp_path / f"full {room_again}", act)
        world.fill_disk()
        assert all(b"paused" in notice for notice in send())
        world.fill_disk(not room_again)
        world.wait(2)
        assert stored(world) == (after if room_again else before)
