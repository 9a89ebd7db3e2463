"""What all tables share. It is passed in, so that a test can run a day of play in a second."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from nopcore.games.interface import AnyGame, AnySight
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.players import Roster
from nopserver.limits import Limits
from nopserver.store.journal import Journal


class BotSearch(Protocol):
    def search(
        self, level: str, game: AnyGame, sight: AnySight, seed: bytes, done: Callable[[Any], None]
    ) -> None:
        """Call `done` once, with a move, or with None if there is none to be had in time."""


@dataclass(slots=True)
class Context:
    post: Outbox
    journal: Journal
    roster: Roster
    bot_search: BotSearch
    limits: Limits
    random_bytes: Callable[[int], bytes]
    moves_made: int = 0
    matches_finished: int = 0
