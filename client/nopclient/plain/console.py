"""Sentences out and answers in. Each line reaches the question that it was typed for, or none."""

import asyncio
import os
import select
import sys
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any, Protocol, Self, TypeVar

from nopclient.i18n import _
from nopclient.stdin import typed_lines
from nopcore.errors import ErrorCode, NopError
from nopcore.text import N_, clean

T = TypeVar("T")
BACK_WORDS = ("b", "back")
LINES_AHEAD = 256
MOST_SLIPS = 50
"""A script with this many useless lines in a row has lost its place, and may be endless."""


class Listener(Protocol):
    """Whoever takes the commands that are typed at a `Console`."""

    def obey(self, line: str) -> bool:
        """Carry out a line that is a command, and say whether it was one."""

    def input_ended(self, trouble: NopError | None) -> None: ...


@dataclass
class _Question:
    """A question that waits for its answer. With no `choices`, any line is its answer."""

    text: str
    choices: Sequence[tuple[str, Any]] = ()
    words: Mapping[str, Any] = field(default_factory=dict)
    secret: bool = False
    brief: bool = False
    """Its choices are those of the question before, and are listed only when it is repeated."""
    answer: asyncio.Future[Any] = field(default_factory=asyncio.Future)


class Console:
    """The plain mode's terminal: it says sentences, and matches typed lines to questions.

    A *script* is input that was already waiting at the start, and each of its lines is held
    until a question is open. A person's answer may come too late: it is used only if the *matter*,
    such as one decision, is still the one that was open when they typed it.
    """

    def __init__(
        self, lines: AsyncIterator[str], write: Callable[[str], None], terminal: bool, script: bool
    ) -> None:
        self.terminal, self.script = terminal, script
        self._listener: Listener | None = None
        self._lines, self._write = lines, write
        self._question: _Question | None = None
        self._matter = 0
        self._overtaken = False
        self._idle: bool | None = None
        self._stirred = asyncio.Event()
        self._slips = 0

    @classmethod
    def standard(cls) -> Self:
        terminal = os.isatty(0)
        return cls(typed_lines(), _print, terminal, script=not terminal and _input_waiting())

    @property
    def listener(self) -> Listener | None:
        return self._listener

    def attach(self, listener: Listener | None) -> None:
        self._listener = listener
        self._stirred.set()

    @contextmanager
    def attached(self, listener: Listener) -> Iterator[None]:
        """Meanwhile it takes the commands, in the place of whoever did."""
        outer = self._listener
        self.attach(listener)
        try:
            yield
        finally:
            self.attach(outer)

    def say(self, *sentences: str) -> None:
        for sentence in filter(None, map(clean, sentences)):
            self._write(sentence)

    def begin_matter(self, overtakes: bool = False) -> None:
        """Close any open question. If an event `overtakes` it, the next answer is not used."""
        self._matter += 1
        self._overtaken |= overtakes and self._question is not None and not self.script
        self._question, self._idle = None, None

    def rest(self, patient: bool) -> None:
        """No question is coming soon. Unless `patient`, the end of the input ends the wait."""
        self._idle = patient
        self._stirred.set()

    async def choose(
        self,
        text: str,
        choices: Sequence[tuple[str, T]],
        words: Mapping[str, T] | None = None,
        brief: bool = False,
    ) -> T:
        """`words` are answers too, but are not listed."""
        chosen: T = await self._put(_Question(text, choices, words or {}, brief=brief))
        return chosen

    async def choose_or_back(
        self, text: str, choices: Sequence[tuple[str, T]], way_out: str = ""
    ) -> T | None:
        """None if the player takes the last answer, which is Back unless `way_out` names it."""
        last = (way_out or _("Back"), None)
        return await self.choose(text, [*choices, last], dict.fromkeys(BACK_WORDS))

    def withdraw(self, why: Exception) -> None:
        """Close the open question, and raise `why` in whoever put it."""
        question, self._question = self._question, None
        if question is not None and not question.answer.done():
            question.answer.set_exception(why)

    def stir(self) -> None:
        """Have each `wait_until` check its condition again."""
        self._stirred.set()

    async def ask(self, text: str, secret: bool = False) -> str:
        with _no_echo() if secret and self.terminal else nullcontext():
            line: str = await self._put(_Question(text, secret=secret))
        return line

    def repeat(self) -> None:
        if (question := self._question) is not None:
            numbered = (f"{n}. {label}" for n, (label, _value) in enumerate(question.choices, 1))
            self.say(question.text, *numbered)

    async def listen(self) -> None:
        queue: asyncio.Queue[tuple[int | None, str] | None] = asyncio.Queue(LINES_AHEAD)

        async def read() -> None:
            async for line in self._lines:
                await queue.put((self._matter if self._question else None, line))
            await queue.put(None)

        reading = asyncio.create_task(read())
        try:
            while self._slips < MOST_SLIPS and (typed := await queue.get()) is not None:
                await self._take(*typed)
                # The asker moves on to its next question before the next line is looked at.
                await asyncio.sleep(0)
        finally:
            reading.cancel()
        await self._end()

    async def _end(self) -> None:
        """The input has ended. From a pipe, what its last answer leads to is waited for first."""
        await self.wait_until(self._may_end)
        lost = NopError(N_("The piped lines do not answer the questions."), code=ErrorCode.INPUT)
        trouble = lost if self._slips >= MOST_SLIPS else None
        if self._listener is not None:
            asked = self._question is not None
            self._listener.input_ended(trouble)
            # A dialogue that was waiting for something else hears of it at its next question.
            if not asked:
                await self.wait_until(lambda: self._question is not None)
                await self._end()
        elif self._question is not None:
            early = N_("The input ended before the question was answered.")
            self._question.answer.set_exception(trouble or NopError(early, code=ErrorCode.INPUT))

    def _may_end(self) -> bool:
        return bool(self._question or self._idle is False or (self.terminal and self._listener))

    async def _put(self, question: _Question) -> Any:
        self._question = question
        self._write("")
        if question.brief:
            self.say(question.text)
        else:
            self.repeat()
        self._stirred.set()
        return await question.answer

    async def _take(self, matter: int | None, line: str) -> None:
        word = clean(line).lower().rstrip(".")
        if self.script:
            command = not word.isdecimal()
            await self.wait_until(
                lambda: bool(self._question) or (command and self._idle is not None)
            )
            self._slips += 1
        question = self._question
        if question is not None and not question.choices:
            self._answer(question, matter, line if question.secret else clean(line))
        elif question is not None and word in question.words:
            self._answer(question, matter, question.words[word])
        elif not word:
            self._overtaken = False
            self.repeat()
        elif not word.isdecimal():
            if self._listener is not None and self._listener.obey(clean(line)):
                self._slips, self._overtaken = 0, False
            else:
                self.say(_("That is not a number or a command. Type help for the commands."))
        elif question is None:
            self._overtaken = False
            self.say(_("There is nothing to answer now."))
        elif len(word) < 5 and 0 < int(word) <= len(question.choices):
            self._answer(question, matter, question.choices[int(word) - 1][1])
        else:
            self.say(_("Choose a number from 1 to {most}.", most=len(question.choices)))

    def _answer(self, question: _Question, matter: int | None, value: object) -> None:
        if not self.script and (self._overtaken or matter != self._matter):
            self._overtaken = False
            self.say(_("That answer was for an earlier question, so it was not used."))
            self.repeat()
        else:
            self._question, self._slips = None, 0
            question.answer.set_result(value)

    async def wait_until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._stirred.clear()
            await self._stirred.wait()


async def first_of(*works: Coroutine[Any, Any, None]) -> None:
    """Run all until one ends, and cancel the others."""
    tasks = [asyncio.create_task(work) for work in works]
    try:
        done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
    for task in done:
        task.result()


def _print(line: str) -> None:
    encoding = sys.stdout.encoding
    print(line.encode(encoding, "replace").decode(encoding), flush=True)


def _input_waiting() -> bool:
    try:
        return bool(select.select([0], [], [], 0)[0])
    except OSError:
        return True  # Windows cannot tell.


@contextmanager
def _no_echo() -> Iterator[None]:
    # getpass would have to share the terminal with the thread that reads the input.
    if sys.platform == "win32":
        yield
        return
    import termios

    before = termios.tcgetattr(0)
    termios.tcsetattr(0, termios.TCSANOW, [*before[:3], before[3] & ~termios.ECHO, *before[4:]])
    try:
        yield
    finally:
        termios.tcsetattr(0, termios.TCSANOW, before)
