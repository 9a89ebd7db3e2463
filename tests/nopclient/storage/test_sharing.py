"""Windows refuses a file for a moment when another process has it. Here that is imitated."""

from itertools import count
from pathlib import Path

import pytest

from nopclient.address import Address
from nopclient.storage.profile import Profile
from nopcore import files
from nopcore.errors import NopError

ATTIC = Address("attic")


@pytest.fixture
def refuse(monkeypatch):
    def arrange(method, when, seconds):
        usual, calls = getattr(Path, method), count()

        def on_windows(*args, **how):
            if when(next(calls)):
                raise PermissionError(13, "Access is denied")
            return usual(*args, **how)

        monkeypatch.setattr(Path, method, on_windows)
        monkeypatch.setattr(files, "BUSY_SECONDS", seconds)

    return arrange


@pytest.mark.parametrize("method", ["read_bytes", "replace", "unlink"])
def test_a_file_that_another_client_has_open_is_waited_for(home, refuse, method):
    refuse(method, lambda call: call % 3 < 2, seconds=60)
    key = home.secret_key("Anna")
    home.pin(ATTIC, key)
    home.settings.change(name="Anna")
    other = Profile()
    assert (other.secret_key("Anna"), other.pinned(ATTIC), other.names()) == (key, key, ["Anna"])
    assert (home.settings.problem, other.settings.current.name) == (None, "Anna")
    assert list(home.path.rglob(".draft-*")) == []


def test_a_known_key_is_not_written_again_and_the_wait_for_a_new_one_ends(home, refuse):
    home.pin(ATTIC, bytes(32))
    refuse("replace", lambda call: True, seconds=0.02)
    home.pin(ATTIC, bytes(32))
    with pytest.raises(NopError, match="Access is denied"):
        home.pin(ATTIC, bytes(range(32)))
    assert home.pinned(ATTIC) == bytes(32)


def test_an_invite_mends_a_damaged_pin(home):
    home.pin(ATTIC, bytes(32))
    (path,) = home.path.glob("servers/*")
    path.write_text("{")
    home.pin(ATTIC, bytes(32))
    assert home.pinned(ATTIC) == bytes(32)
