"""Reading a saved match."""

from pathlib import Path

from nopclient.storage.files import cannot_read
from nopcore.record import MAX_BYTES, Record, load_record


def read_record(path: Path) -> Record:
    """The record in a file. Raises `NopError` if it cannot be read, or is none."""
    try:
        with path.open("rb") as file:
            return load_record(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise cannot_read(path, error) from None
