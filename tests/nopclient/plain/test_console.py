import asyncio

import pytest

from nopclient.plain.console import MOST_SLIPS, Console
from nopcore.errors import NopError

CHOICES = [("Left", "left"), ("Right", "right")]


class Desk:
    """A console with a keyboard and a screen of our own."""

    def __init__(self, script=False):
        self.said, self._typed = [], asyncio.Queue()
        self.console = Console(self._lines(), self.said.append, terminal=False, script=script)
        self._listening = asyncio.create_task(self.console.listen())

    async def _lines(self):
        while (line := await self._typed.get()) is not None:
            yield line

    async def type(self, *lines):
        for line in lines:
            self._typed.put_nowait(line)
        for _ in range(5 * len(lines) + 5):
            await asyncio.sleep(0)

    async def decide(self, questions=1, overtakes=False):
        """Open a new matter, whose answers the task gives."""

        async def dialogue():
            return [await self.console.choose("Which way?", CHOICES) for _ in range(questions)]

        self.console.begin_matter(overtakes)
        task = asyncio.create_task(dialogue())
        await self.type()
        return task


async def test_answers_typed_ahead_serve_one_decision_and_never_the_next():
    desk = Desk()

    async def two_decisions():
        first = [await desk.console.choose("Which way?", CHOICES) for _ in range(2)]
        desk.console.begin_matter()
        return first, await desk.console.choose("And now?", CHOICES)

    task = asyncio.create_task(two_decisions())
    await desk.type()
    await desk.type("1", "2", "1")
    assert not task.done()
    assert "earlier question" in " ".join(desk.said)
    await desk.type("2")
    assert task.result() == (["left", "right"], "right")


async def test_the_first_answer_after_a_question_was_overtaken_is_not_used():
    desk = Desk()
    (await desk.decide()).cancel()
    task = await desk.decide(overtakes=True)
    await desk.type("1")
    assert not task.done()
    await desk.type("2")
    assert task.result() == ["right"]


async def test_a_number_typed_while_nothing_is_asked_is_not_kept():
    desk = Desk()
    await desk.type("1")
    task = await desk.decide()
    assert not task.done()
    await desk.type("0", "3", "²", "9" * 5000, "-1", " 2. ")
    assert task.result() == ["right"]


async def test_a_scripts_lines_wait_for_their_questions():
    desk = Desk(script=True)
    await desk.type("2", "1", None)
    assert [await (await desk.decide()) for _ in range(2)] == [["right"], ["left"]]
    with pytest.raises(NopError, match="input ended"):
        await (await desk.decide())


async def test_a_script_that_has_lost_its_place_is_stopped():
    desk = Desk(script=True)
    task = await desk.decide()
    await desk.type(*["y"] * MOST_SLIPS, "1")
    with pytest.raises(NopError, match="do not answer"):
        await task
