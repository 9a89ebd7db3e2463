import pytest

from tests.world import World


@pytest.fixture
def make_world(tmp_path):
    worlds = []

    def make(**how):
        worlds.append(World(tmp_path, **how))
        return worlds[-1]

    yield make
    for world in worlds:
        world.journal.close()


@pytest.fixture
def world(make_world):
    return make_world()
