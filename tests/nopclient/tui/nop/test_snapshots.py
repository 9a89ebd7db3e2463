"""After a change, look at each new picture before `pytest --snapshot-update` keeps it."""

import pytest

from tests.nopclient.tui.local_match import LocalApp
from tests.nopclient.tui.nop.scenes import LONG_NAMES, crowded, scene


@pytest.fixture(autouse=True)
def in_colour(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)


def three_players():
    return scene(
        ["Stunt Double", "Camera", "Sudden Downpour", "Gaffer Tape"],
        ["Music Video: Tripod, Golden Hour, Boom Mic"],
        ["Cat Advert: Sock Puppet, Flat Battery"],
        ["Horror Short: Camera, Diva, Lost Footage"],
        scores=(5, 3, 8),
    )


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
def test_three_players_look_as_they_did(snap_compare, size):
    assert snap_compare(LocalApp(three_players()), terminal_size=size)


def test_the_most_crowded_table_looks_as_it_did(snap_compare):
    app = LocalApp(crowded(), names=LONG_NAMES, settings={"theme": "light"})
    assert snap_compare(app, terminal_size=(80, 24))
