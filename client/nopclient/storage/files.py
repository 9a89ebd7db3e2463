"""Reading and writing the profile's files, with errors that say what to do."""

import json
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec

from nopcore.errors import ErrorCode, NopError
from nopcore.files import read_private, write_private
from nopcore.text import N_, clean

Count = Annotated[int, msgspec.Meta(ge=0, le=2**32)]


class VersionedFile(msgspec.Struct, frozen=True):
    """What a JSON file holds, beginning with the number of its format."""

    format: int


Content = TypeVar("Content", bound=VersionedFile)


class DamagedFile(NopError):
    """A file that can be read, but does not hold what it should."""

    def __init__(self, path: Path, why: object) -> None:
        template = N_("The file {path} is damaged ({why}). Mend or delete it.")
        super().__init__(template, code=ErrorCode.HOME, path=path, why=why)


def read_versioned(path: Path, kind: type[Content], newest: int, too_new: str) -> Content | None:
    """What a file holds, however an editor encoded it, or None if there is no such file.

    A format beyond the `newest` raises the sentence `too_new`, whatever else the file has in it.
    """
    try:
        data = read_private(path)
        text = data.decode(json.detect_encoding(data))
        if msgspec.json.decode(text, type=VersionedFile).format > newest:
            raise NopError(too_new, code=ErrorCode.VERSION)
        return msgspec.json.decode(text, type=kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise cannot_read(path, error) from None
    except (ValueError, RecursionError) as error:
        raise DamagedFile(path, clean(str(error))[:100]) from None


def write_in_profile(path: Path, data: bytes, replace: bool = True) -> None:
    try:
        write_private(path, data, replace=replace)
    except OSError as error:
        raise cannot_write(path.parent, error.strerror) from None


def cannot_read(path: Path, error: OSError) -> NopError:
    return NopError(N_("Cannot read {path}: {why}."), path=path, why=error.strerror)


def cannot_write(folder: Path, why: str | None) -> NopError:
    template = N_("Cannot write in {path}: {why}. Set NOP_HOME to a folder of yours.")
    return NopError(template, code=ErrorCode.HOME, path=folder, why=why)
