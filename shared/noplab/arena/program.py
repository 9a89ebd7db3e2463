"""A bot's process: it is sent lines, and has a limited time to answer."""

import json
import subprocess
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue

import psutil

from nopcore.describe import Json
from nopcore.text import clean

ANSWER_BYTES = 1 << 16
LAST_WORDS_BYTES = 2000
"""How much is kept of the last line on its standard error, to say why it failed."""
EXIT_SECONDS = 1.0


class Forfeit(Exception):
    """A bot has lost its match by failing. The text says how, to follow the bot's name."""


class TooSlow(Forfeit):
    """A bot has forfeited by giving no answer in time."""


class BotProgram:
    """A bot's running process.

    Threads do the reading and writing, so a program that does neither holds nothing up.
    """

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
        except OSError as error:
            raise Forfeit(f"cannot be started: {error.strerror}") from None
        self._last_words = b""
        self._to_send: SimpleQueue[tuple[Json, Future[bytes] | None] | None] = SimpleQueue()
        self._listening = threading.Thread(target=self._keep_last_words, daemon=True)
        self._listening.start()
        threading.Thread(target=self._converse, daemon=True).start()

    def tell(self, line: Json) -> None:
        self._to_send.put((line, None))

    def ask(self, line: Json, seconds: float) -> object:
        """The move in its answer to a line, or `Forfeit`."""
        answer: Future[bytes] = Future()
        self._to_send.put((line, answer))
        try:
            text = answer.result(seconds)
        except TimeoutError:
            raise TooSlow("gave no answer in time") from None
        if not text:
            raise Forfeit(self._how_it_ended())
        try:
            return json.loads(text)["move"]
        except (ValueError, RecursionError, LookupError, TypeError):
            raise Forfeit(f'wrote {_excerpt(text)}, which is not {{"move": M}}') from None

    def close(self, patience: float = EXIT_SECONDS) -> None:
        """Close its input, wait `patience` seconds, and then kill it and all that it started."""
        family: list[psutil.Process] = []
        if self._process.poll() is None:
            with suppress(psutil.Error):
                family = psutil.Process(self._process.pid).children(recursive=True)
        self._to_send.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        self._process.kill()
        for child in family:
            with suppress(psutil.Error):
                child.kill()
        self._process.wait()

    def _converse(self) -> None:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None and stdout is not None
        with suppress(OSError), stdout, stdin:
            while (item := self._to_send.get()) is not None:
                line, answer = item
                # A program that has gone may still have written an answer.
                with suppress(OSError):
                    stdin.write(json.dumps(line).encode() + b"\n")
                    stdin.flush()
                if answer is not None:
                    while (text := stdout.readline(ANSWER_BYTES)).isspace():
                        pass
                    answer.set_result(text)

    def _keep_last_words(self) -> None:
        assert self._process.stderr is not None
        with self._process.stderr as stderr:
            while chunk := stderr.readline(LAST_WORDS_BYTES):
                self._last_words = chunk if chunk.strip() else self._last_words

    def _how_it_ended(self) -> str:
        try:
            status = self._process.wait(EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            return "closed its output"
        self._listening.join(EXIT_SECONDS)
        said = f", after saying {_excerpt(self._last_words)}" if self._last_words else ""
        return f"ended with status {status}{said}"


def _excerpt(text: bytes) -> str:
    return f"'{clean(text.decode(errors='replace'))[:160]}'"
