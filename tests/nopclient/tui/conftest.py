import pytest

from tests.nopclient.tui.apps import Apps


@pytest.fixture
async def apps(tmp_path, monkeypatch):
    async def nobody_answers():
        return []

    # No test, least of all one that presses keys at random, may search the real LAN.
    monkeypatch.setattr("nopclient.connection.discovery.discover", nobody_answers)
    monkeypatch.setattr("nopclient.tui.online.match.LINGER_SECONDS", 0.05)
    async with Apps(tmp_path) as apps:
        yield apps
