"""The real client of version 1.0.0, taken from this repository's history."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

COMMIT = "1646c476cfde66e75e531e118cebb53870e6b154"


def first_release_client(folder):
    """The `program` and `env` of a process that runs it. The test is skipped in a shallow clone."""
    archive = ["git", "archive", "--format=zip", COMMIT, "client", "shared"]
    try:
        made = subprocess.run(
            archive, cwd=Path(__file__).parents[1], capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("the history of the repository is not here")
    zipfile.ZipFile(io.BytesIO(made.stdout)).extractall(folder)
    path = os.pathsep.join(str(folder / part) for part in ("client", "shared"))
    return {
        "program": [sys.executable, "-m", "nopclient"],
        "env": os.environ | {"PYTHONPATH": path},
    }
