"""A table of browser guests. A move is begun only when every page has the last one."""

import asyncio
from contextlib import AsyncExitStack
from math import inf
from random import Random
from time import perf_counter
from typing import NamedTuple

from nopbench.table import Tally
from nopbench.web_page import DrivenPage, PageButton, guest_page
from nopcore.games import GAMES


class Pace(NamedTuple):
    """A guest's mean seconds before picking a card, and before each tap on the main button."""

    card: float
    button: float


AT_ONCE = Pace(0, 0)


class WebTable:
    """Driven pages that play one match, with cards picked at random."""

    def __init__(self, pages: list[DrivenPage], tally: Tally) -> None:
        self.pages, self._tally = pages, tally
        self.sizes: list[int] = []
        """For each move and seat, the bytes that the page got since the move before."""
        self._counted = [page.received for page in pages]
        self._rng = Random(pages[0].name)

    async def play(self, moves: int, pace: Pace = AT_ONCE, deadline: float = inf) -> None:
        """It stops sooner at the `deadline`, or at the end of the match."""
        if pace != AT_ONCE:
            # Otherwise all tables would begin in step.
            await asyncio.sleep(self._rng.uniform(0, sum(pace)))
        for _ in range(moves):
            if (page := self._mover()) is None or perf_counter() > deadline:
                return
            await self._put_endings_away()
            await self._pause(pace.card)
            await self._pick_card(page)
            await self._follow(page, await self._confirm(page, pace))

    def _mover(self) -> DrivenPage | None:
        return next((page for page in self.pages if page.fact("turn")), None)

    async def _pause(self, mean: float) -> None:
        await asyncio.sleep(mean * self._rng.uniform(0.5, 1.5))

    async def _put_endings_away(self) -> None:
        """The end of a game of Vaticano lies over the next deal, and would hide a move."""
        for page in self.pages:
            if page.main_intent() == ["go-on"] and not _cards_on(page):
                await page.tap("go-on")

    async def _pick_card(self, page: DrivenPage) -> None:
        cards = _cards_on(page)
        self._rng.shuffle(cards)
        for card in sorted(cards, key=lambda card: " dim" in card.tag):
            await page.tap(*card.intent)
            if page.main_intent():
                return

    async def _confirm(self, page: DrivenPage, pace: Pace) -> float:
        """Gives the time of the last tap. Aiming, or a warning, takes more than one."""
        turn, tapped = page.fact("turn"), 0.0
        intent = None

        def answered() -> bool:
            return page.fact("turn") != turn or page.main_intent() not in (intent, None)

        while page.fact("turn") == turn:
            await self._pause(pace.button)
            intent, tapped = page.main_intent() or [], perf_counter()
            await page.send(*intent)
            await page.until(answered, f"what came of {intent}")
        return tapped

    async def _follow(self, mover: DrivenPage, tapped: float) -> None:
        """The mover's page has the move already. Nothing else changes those of the others."""
        # In Vaticano the rival sees nothing of the exchange that comes before arming.
        for page in () if mover.offers("Arm") else self.pages:
            await page.change_since(tapped)
        self._tally.waits.append(max(page.changed_at for page in self.pages) - tapped)
        self._tally.matches += self._mover() is None
        before, self._counted = self._counted, [page.received for page in self.pages]
        self.sizes += [now - then for now, then in zip(self._counted, before, strict=True)]


def _cards_on(page: DrivenPage) -> list[PageButton]:
    """NOP's reserve if it is laid out, else its hand, else one's own side in Vaticano."""
    buttons = page.buttons()
    reserve, hand, fighters = (
        [button for button in buttons if button.intent[0] == kind]
        for kind in ("reserve", "hand", "fighter")
    )
    # One's own side is drawn last. To attack, a character is picked; before that, its weapon card.
    half = int(page.main_intent() != ["go-on"])
    own = [f for f in fighters if f.intent[1] == fighters[-1].intent[1] and f.intent[3] == half]
    return reserve or hand or own


async def open_table(
    stack: AsyncExitStack, url: str, tally: Tally, game: str, seats: int
) -> WebTable:
    """One guest sets it up in the lobby, and the others come by its link. `stack` closes them."""
    host = await stack.enter_async_context(guest_page(url))
    await host.reach("lobby")
    await host.tap("open", "setup")
    await host.tap("set", "setup", "game", list(GAMES).index(game))
    await host.tap("set", "setup", "seats", GAMES[game].seat_range.index(seats))
    await host.send("create", name := f"Table of {host.name}")
    await host.reach("waiting")
    pages = [host]
    for _ in range(seats - 1):
        pages.append(await stack.enter_async_context(guest_page(url, name)))
    for page in pages:
        await page.reach("match")
    return WebTable(pages, tally)
