"""`nopclient --json`, driven as a bot in another language would drive it."""

import json
import subprocess
import threading
from random import Random

from tests.processes import PATIENCE, command, wait_for


class Program:
    """With `answering`, a thread answers each filled `legal` with one line."""

    def __init__(self, *args, answering=True):
        self.lines, self.answering, self._read = [], answering, 0
        self._rng, self._lock, self._owed = Random(1), threading.Lock(), None
        self.process = subprocess.Popen(
            [command("nopclient"), *map(str, args), "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self._reader = threading.Thread(target=self._follow, daemon=True)
        self._reader.start()

    def _follow(self):
        for text in self.process.stdout:
            line = json.loads(text)
            with self._lock:
                self.lines.append(line)
                self._owed = line.get("legal") or self._owed
            if self.answering:
                self.answer()

    def answer(self):
        with self._lock:
            legal, self._owed = self._owed, None
        if legal:
            self.write(json.dumps({"move": self._rng.choice(legal)}))

    def play_on(self):
        self.answering = True
        self.answer()

    def write(self, text):
        self._owed = None
        self.process.stdin.write(text + "\n")
        self.process.stdin.flush()

    def next(self, key):
        """The next line in which this key is filled."""
        while True:
            wait_for(lambda: len(self.lines) > self._read, f"a line with {key}")
            self._read += 1
            if self.lines[self._read - 1].get(key):
                return self.lines[self._read - 1]

    @property
    def views(self):
        return [line for line in self.lines if line["type"] == "view"]

    @property
    def seq(self):
        return self.views[-1]["seq"] if self.views else -1

    def finish(self):
        """The result."""
        assert self.process.wait(PATIENCE) == 0, self.process.stderr.read()
        self._reader.join(PATIENCE)
        assert self.process.stderr.read() == ""
        assert self.lines[-1]["type"] == "result"
        return self.lines[-1]

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE)
