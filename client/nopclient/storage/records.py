"""Reading a saved match."""

from pathlib import Path

from nopcore.errors import NopError
from nopcore.record import MAX_BYTES, Record, load_record
from nopcore.text import N_


def read_record(path: Path) -> Record:
    """Raises `NopError` with the cause."""
    try:
        with path.open("rb") as file:
            return load_record(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise NopError(N_("Cannot read {path}: {why}."), path=path, why=error.strerror) from None
