import pytest

from tests.nopclient.model.visitors import Room
from tests.world import World


@pytest.fixture
def room(tmp_path):
    world = World(tmp_path)
    yield Room(world)
    world.journal.close()
