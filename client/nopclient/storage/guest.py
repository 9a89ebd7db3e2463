"""The client as the SSH door runs it, for someone who must learn nothing of the host."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from nopclient.address import Address
from nopclient.i18n import word_error
from nopclient.storage.daily import DailyFolder
from nopclient.storage.profile import Profile
from nopclient.storage.settings import SettingsFile
from nopcore.errors import NopError
from nopcore.protocol.requests import Relay
from nopcore.record import Record, Terms
from nopcore.text import N_

MOST_DEALS = 20
_FROM_THE_DOOR = "ADDRESS", "CODE", "ASKED"


class GuestProfile(Profile):
    """One player's folder, which stays small."""

    most_reviews = 30

    @cached_property
    def settings(self) -> SettingsFile:
        """A guest cannot mend a damaged file, and is not to hear where it is."""
        settings = super().settings
        if settings.problem is not None:
            settings.problem = None
            with suppress(OSError):
                settings.path.unlink()
        return settings

    @property
    def review_queue(self) -> Path:
        """The queue that all guests share. It lies beside the two doors' folders of guests."""
        return self.path.parent.with_name("review-queue")

    def secret_key(self, name: str) -> bytes:
        """The guest's one key, whatever name they go by."""
        return super().secret_key("guest")

    def _new_secret(self) -> str:
        """The SSH door gives a guest the same one each time."""
        return os.environ.pop("NOP_GUEST_KEY", "") or super()._new_secret()

    def daily(self, name: str = "") -> DailyFolder:
        return super().daily()

    def share_key(self, name: str, new_name: str) -> bool:
        return False

    @property
    def device(self) -> str:
        return "SSH"

    def pin(self, address: Address, key: bytes) -> None:
        """Keep nothing, as the door gives the server's key every time."""

    def keep_terms(self, pledge: str, terms: Terms) -> None:
        with suppress(OSError):
            deals = sorted(self.path.glob("deals/*"), key=lambda path: -path.stat().st_mtime)
            for abandoned in deals[MOST_DEALS - 1 :]:
                abandoned.unlink()
        super().keep_terms(pledge, terms)

    def save_record(self, record: Record) -> Path:
        raise NopError(N_("A guest's records stay with the server."))


def door_relay() -> Relay | None:
    """The guest's address, for the server: to it, every guest would seem to be on loopback."""
    token = os.environ.pop("NOP_DOOR_TOKEN", "")
    address, code, asked = (os.environ.get(f"NOP_GUEST_{key}", "") for key in _FROM_THE_DOOR)
    return Relay(token, address, code, bool(asked)) if token else None


def door_link() -> str:
    """A code that the guest gave the door, for the server to link them by."""
    return os.environ.pop("NOP_GUEST_LINK", "")


def for_a_guest(error: NopError) -> NopError:
    """The error itself, or if it names a path, a sentence that does not."""
    if "path" in error.values:
        return NopError(N_("The host could not store your data. Tell whoever runs it."))
    return error


def word_for(profile: Profile, error: NopError) -> str:
    """An error as the profile's owner may see it."""
    return word_error(for_a_guest(error) if isinstance(profile, GuestProfile) else error)


@contextmanager
def discreetly() -> Iterator[None]:
    """No error that leaves this names a path, and none is a traceback.

    The door discards standard error, where Python and Textual report faults. Textual also draws
    there, so it is given standard output.
    """
    bug = NopError(N_("NOP met a bug and had to stop. A seat in a running match is kept."))
    standard_error = sys.__stderr__
    sys.__stderr__ = sys.__stdout__  # type: ignore[misc]
    try:
        yield
    except NopError as error:
        raise for_a_guest(error) from None
    except SystemExit as ending:
        raise (bug if ending.code else ending) from None
    except Exception:
        raise bug from None
    finally:
        sys.__stderr__ = standard_error  # type: ignore[misc]
