import gc
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from nopclient.i18n import set_language
from nopclient.storage.profile import Profile
from nopcore.games.nop.ai import planner as nop
from nopcore.games.vaticano.ai import planner as vaticano
from tests.e2e.programs import Program
from tests.processes import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The modules and the collected tests never die, so the collector need not search them."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _own_environment(tmp_path, monkeypatch):
    """No test sees the user's folder, language or terminal."""
    for name in (
        "LANGUAGE",
        "LC_ALL",
        "LC_MESSAGES",
        "NO_COLOR",
        "COLUMNS",
        "LINES",
        "NOP_PASSWORD",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("NOP_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("NOP_WEIGHTS", str(tmp_path / "weights"))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm-256color")
    set_language("en")


@pytest.fixture
def home():
    return Profile()


@pytest.fixture
def start_server(tmp_path):
    """Starts a real `nopserver` with more flags; keyword arguments go to `Popen`."""
    servers, numbers = [], count(1)

    def start(*flags, **how):
        servers.append(Server(tmp_path / f"server-{next(numbers)}", *flags, **how))
        return servers[-1].start()

    yield start
    for server in servers:
        server.kill()


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def program():
    """Starts a real `nopclient ARGS --json`."""
    programs = []

    def start(*args, **how):
        programs.append(Program(*args, **how))
        return programs[-1]

    yield start
    for each in programs:
        each.kill()


@pytest.fixture
def short_search(monkeypatch):
    """The same search with little work, for tests that need many decisions and no good ones."""
    monkeypatch.setattr(nop, "WORK", 30)
    monkeypatch.setattr(vaticano, "WORK", 60)
    monkeypatch.setattr(vaticano, "SURVEY", 6)
