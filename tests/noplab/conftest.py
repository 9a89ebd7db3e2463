import json

import pytest
from click.testing import CliRunner

from noplab.cli import main


@pytest.fixture
def noplab(tmp_path, monkeypatch):
    """Runs the command in this process, in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(main, line, prog_name="noplab", catch_exceptions=False)


@pytest.fixture
def simulate(noplab):
    def run(line):
        result = noplab(f"simulate {line} --jobs 1 --json")
        assert (result.exit_code, result.stderr) == (0, "")
        return json.loads(result.stdout)

    return run


@pytest.fixture
def refusal(noplab):
    def run(line):
        result = noplab(line)
        assert result.exit_code in (1, 2)
        assert result.stdout == ""
        return result.stderr

    return run
