import pytest

from tests.nopclient.app.people import Town


@pytest.fixture
async def town(tmp_path, monkeypatch):
    async def nobody_answers():
        return []

    # No test, least of all one that presses keys at random, may search the real LAN.
    monkeypatch.setattr("nopclient.net.query.discover", nobody_answers)
    monkeypatch.setattr("nopclient.app.online.match.LiveMatch.linger", 0.05)
    async with Town(tmp_path) as town:
        yield town
