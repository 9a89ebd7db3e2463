"""What all tables share. It is passed in, so that a test can run a day of play in a second."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from nopcore.games.interface import AnyGame, AnySight
from nopserver.limits import Limits
from nopserver.players import Roster
from nopserver.post import Post
from nopserver.store.journal import Journal


class Thinkers(Protocol):
    def think(
        self, level: str, game: AnyGame, sight: AnySight, seed: bytes, done: Callable[[Any], None]
    ) -> None:
        """Call `done` once, with a move, or with None if there is none to be had in time."""


@dataclass(slots=True)
class House:
    post: Post
    journal: Journal
    roster: Roster
    thinkers: Thinkers
    limits: Limits
    random_bytes: Callable[[int], bytes]
    moves_made: int = 0
    matches_finished: int = 0
