"""After a change of look, view the report that a failure links to, then use --snapshot-update."""

import re

import pytest

from tests.nopclient.tui.apps import Person
from tests.nopclient.tui.pictures import nop, picture, vaticano
from tests.nopclient.tui.staged import lobby, result, staged, waiting_room


@pytest.mark.parametrize("scene", [lobby, waiting_room, result])
def test_the_screen_looks_as_it_did(snap_compare, home, scene):
    async def shown(pilot):
        await Person(pilot.app).sees("Chat")

    assert snap_compare(staged(home, scene), terminal_size=(80, 24), run_before=shown)


@pytest.mark.parametrize("scene", [nop, vaticano])
async def test_a_picture_for_the_manual_is_the_same_each_time_and_fetches_nothing(apps, scene):
    svg = await picture(apps, scene)
    assert svg == await picture(apps, scene) and "YOUR&#160;TURN" in svg
    assert re.findall(r"https?://[^\"]*", svg) == ["http://www.w3.org/2000/svg"]
