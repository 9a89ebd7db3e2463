"""A person at `nopclient --plain`, who reads its lines and types answers."""

import os
import re
import subprocess
import threading

from tests.processes import PATIENCE, command, wait_for

QUESTION = r"(?m)^1\. "


class Typist:
    def __init__(self, *args, stdin=subprocess.PIPE, program=None, env=None):
        self.process = subprocess.Popen(
            [*(program or [command("nopclient")]), *map(str, args), "--plain"],
            stdin=stdin,
            env=env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self._heard, self._read = b"", 0
        self._listening = threading.Thread(target=self._listen, daemon=True)
        self._listening.start()

    def _listen(self):
        while chunk := os.read(self.process.stdout.fileno(), 65536):
            self._heard += chunk

    @property
    def output(self):
        """Whole lines only."""
        return self._heard[: self._heard.rfind(b"\n") + 1].decode()

    def sees(self, pattern):
        """The first match that has not been read past, if it has come."""
        if found := re.compile(pattern).search(self.output, self._read):
            self._read = found.end()
        return found

    def expect(self, pattern):
        try:
            return wait_for(lambda: self.sees(pattern), repr(pattern))
        except AssertionError as error:
            raise AssertionError(f"{error} in:\n{self.output[-3000:]}") from None

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self.process.stdin.flush()

    def answer(self, question, line):
        self.expect(question)
        self.type(line)

    def pick(self, *labels):
        for label in labels:
            self.type(self.expect(rf"(?m)^(\d+)\. {re.escape(label)}")[1])

    def exit_code(self):
        code = self.process.wait(PATIENCE)
        self._listening.join(PATIENCE)
        return code

    def kill(self):
        self.process.kill()
        self.exit_code()
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            pipe.close()


def play_out(*typists):
    """Each gives the first answer to every question, until all have the result."""
    playing = set(typists)

    def answer_all():
        for typist in list(playing):
            if found := typist.sees(rf"{QUESTION}|(The match is over)"):
                playing.discard(typist) if found[1] else typist.type(1)
        return not playing

    wait_for(answer_all, "the end of the match")
