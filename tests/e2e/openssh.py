"""The real OpenSSH client, with none of this machine's keys, hosts, settings or agent."""

import re
import subprocess
from contextlib import ExitStack, closing

import psutil

from tests.e2e.terminals import PtyScreen
from tests.processes import PATIENCE


class OpenSSH(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        self.known_hosts = folder / "known_hosts"

    def new_key(self, name):
        key = self._folder / name
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
        return key

    def options(self, port, key=None):
        settings = {
            "Port": port,
            "IdentityAgent": "none",
            "IdentityFile": key or "none",
            "IdentitiesOnly": "yes",
            "UserKnownHostsFile": self.known_hosts,
            "GlobalKnownHostsFile": "/dev/null",
            "StrictHostKeyChecking": "accept-new",
            "SendEnv": "LANG LC_* TEXTUAL_* NOP_* PYTHON*",
        }
        return ["-F", "/dev/null", *(f"-o{name}={value}" for name, value in settings.items())]

    def sit(self, port, name, *flags, key=None, **variables):
        argv = ["ssh", *self.options(port, key), *flags, f"{name}@127.0.0.1"]
        return self.enter_context(closing(PtyScreen(argv, **variables)))

    def run(self, port, *arguments, tool="ssh", key=None, typed=""):
        return subprocess.run(
            [tool, *self.options(port, key), *map(str, arguments)],
            input=typed,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            start_new_session=True,
        )


def ssh_port(server):
    return int(re.search(r"ssh -p (\d+) NAME@", server.output)[1])


def descendants(server, word):
    children = psutil.Process(server.process.pid).children(recursive=True)
    return [child for child in children if word in _command_of(child)]


def gone(process):
    """An orphan stays a zombie where nothing reaps it, as in some containers."""
    return not _command_of(process)


def _command_of(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []
