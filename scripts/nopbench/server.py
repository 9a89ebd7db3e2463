"""The real `nopserver` as a process, and what the kernel says that it costs."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from nopcore.errors import NopError
from nopcore.protocol.keys import read_key

HOST = "127.0.0.1"


def command(name: str) -> str:
    return str(Path(sys.executable).with_name(name))


def cpu_seconds(pid: int) -> float:
    """User and system time of all the threads, from the clock of `clock_getcpuclockid`."""
    return time.clock_gettime(~pid << 3 | 2)


class ServerProcess:
    """A running `nopserver`, with readings of its CPU time and memory.

    It keeps its data and its port when it is started again.
    """

    def __init__(self, folder: Path, flags: tuple[str, ...]) -> None:
        self.folder, self.data, self.port = folder, folder / "data", 0
        self._flags = flags
        self.start()

    def start(self) -> float:
        """Gives the seconds until it listens."""
        flags = [f"--bind={HOST}", "--no-discovery", f"--data={self.data}", f"--port={self.port}"]
        log, began = self.folder / "log.txt", time.perf_counter()
        with log.open("w") as errors:
            self.process = subprocess.Popen(
                [command("nopserver"), *flags, *self._flags],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        self.banner = ""
        for line in self.process.stdout or ():
            self.banner += line
            if invite := re.search(r"(\w{52})@\S+:(\d+)", line):
                self.key, self.port = read_key(invite[1]), int(invite[2])
                return time.perf_counter() - began
        self.kill()
        raise NopError("nopserver did not start: {log}", log=log.read_text().strip())

    def restart(self) -> float:
        """After an orderly stop."""
        self.process.terminate()
        self.process.communicate()
        return self.start()

    def kill(self) -> None:
        """With no chance to save anything more, so that the journal shows what was committed."""
        doors = psutil.Process(self.process.pid).children() if self.process.poll() is None else []
        self.process.kill()
        self.process.wait()
        # They save their guests as they go, in a folder that may be about to be removed.
        psutil.wait_procs(doors, timeout=10)
        if self.process.stdout is not None:
            self.process.stdout.close()

    def cpu(self) -> float:
        return cpu_seconds(self.process.pid)

    def memory(self) -> int:
        """Resident bytes."""
        return psutil.Process(self.process.pid).memory_info().rss

    def peak_memory(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) << 10


@contextmanager
def running_server(*flags: str) -> Iterator[ServerProcess]:
    with tempfile.TemporaryDirectory(prefix="nopbench-") as folder:
        server = ServerProcess(Path(folder), flags)
        try:
            yield server
        finally:
            server.kill()
