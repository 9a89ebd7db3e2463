"""The real commands, as processes on loopback."""

import re
import signal
import subprocess
import sys
import time
from pathlib import Path

from nopclient.address import parse_address

PATIENCE = 60
"""Seconds to wait for what should come at once. The machine may be very busy."""


def command(name):
    return str(Path(sys.executable).with_name(name))


def run(name, *args, **how):
    how.setdefault("input", "")
    return subprocess.run(
        [command(name), *map(str, args)], capture_output=True, text=True, timeout=PATIENCE, **how
    )


def wait_for(condition, what="a condition"):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return found


class Server:
    """`nopserver` on free ports, which it keeps when it is started again."""

    def __init__(self, folder, *flags, program=None, **how):
        folder.mkdir(exist_ok=True)
        self.data, self._output = folder / "data", folder / "output.txt"
        self.port, self._flags, self._how = 0, [str(flag) for flag in flags], how
        self.process = self._web_port = None
        self._program = program or command("nopserver")

    def start(self):
        flags = ["--bind=127.0.0.1", "--no-discovery", f"--data={self.data}", f"--port={self.port}"]
        same_door = [f"--web-port={self._web_port}"] if self._web_port else []
        with self._output.open("w") as output:
            self.process = subprocess.Popen(
                [self._program, *flags, *self._flags, *same_door],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                **self._how,
            )
        wait_for(lambda: "Ctrl+C" in self.output or self.process.poll() is not None, "the banner")
        assert self.process.poll() is None, self.output
        self.invite = re.search(r"connect (\w{52}@\S+)", self.output)[1]
        self.host = self.invite.partition("@")[2]
        self.address = parse_address(self.host)
        self.key, self.port = parse_address(self.invite).key, self.address.port
        page = re.search(r"scan this or open:\n  (\S+)", self.output)
        self.web_url = page[1] if page else ""
        if "--web-port=0" in self._flags and (
            port := re.search(r"//127.0.0.1:(\d+)", self.web_url)
        ):
            self._web_port = port[1]
        return self

    @property
    def output(self):
        """The banner and the log, since the last start."""
        return self._output.read_text("utf-8", "replace")

    def wait_for_log(self, text):
        wait_for(lambda: text in self.output, f"{text!r} in the log")

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def kill(self):
        if self.process is not None:
            self.process.kill()
            self.process.wait(PATIENCE)
