"""Writing a file of the profile, with an error that says what to do if that fails."""

from pathlib import Path

from nopcore.errors import ErrorCode, NopError
from nopcore.files import write_private
from nopcore.text import N_


def write_in_profile(path: Path, data: bytes, replace: bool = True) -> None:
    try:
        write_private(path, data, replace=replace)
    except OSError as error:
        raise NopError(
            N_("Cannot write in {path}: {why}. Set NOP_HOME to a folder of yours."),
            code=ErrorCode.HOME,
            path=path.parent,
            why=error.strerror,
        ) from None
