import pytest

from tests.nopclient.plain.typist import Typist


@pytest.fixture
def typist():
    started = []

    def start(*args, **how):
        started.append(Typist(*args, **how))
        return started[-1]

    yield start
    for one in started:
        one.kill()
