import pytest

from nopcore.games.nop.ai import planner as nop
from nopcore.games.vaticano.ai import planner as vaticano


@pytest.fixture
def short_search(monkeypatch):
    """The same search with little work, for tests that need many decisions and no good ones."""
    monkeypatch.setattr(nop, "WORK", 30)
    monkeypatch.setattr(vaticano, "WORK", 60)
    monkeypatch.setattr(vaticano, "SURVEY", 6)
