"""Small files that only their owner may read, written whole or not at all."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path


def make_private_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_private_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)


def write_private(path: Path, data: bytes, *, replace: bool = True) -> None:
    """Without `replace`, a file that another process wrote first is kept."""
    make_private_folder(path.parent)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        if not replace:
            # A link is atomic, but not every file system has them.
            with suppress(OSError):
                os.link(draft, path)
        if replace or not path.exists():
            Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
