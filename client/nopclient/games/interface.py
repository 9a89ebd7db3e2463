"""How a game is put into words. The app's log and the plain mode share it; it needs no Textual."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from nopclient.connection.view import MatchView
from nopcore.games.interface import AnyGame


class MenuStep(NamedTuple):
    """One question on the way to a move, and the answer that leads to it."""

    question: str
    answer: str


class Section(NamedTuple):
    heading: str
    paragraphs: Sequence[str]


class GameText(ABC):
    """Plain sentences in the player's language: no markup, and no glyph that needs a picture."""

    @abstractmethod
    def blurb(self) -> str:
        """What the game is, in under 50 characters."""

    @abstractmethod
    def rules(self, game: AnyGame) -> Sequence[Section]:
        """How to play, for someone who never has."""

    @abstractmethod
    def event(self, view: MatchView, event: Any) -> str:
        """What happened; empty if it is not worth a line. `view` may be of a later moment."""

    @abstractmethod
    def survey(self, view: MatchView) -> Sequence[str]:
        """The table and one's own cards, to be read aloud."""

    @abstractmethod
    def move(self, view: MatchView, move: Any) -> str:
        """A legal move, as an instruction: "Add Camera to Teaser."."""

    @abstractmethod
    def steps(self, view: MatchView, move: Any) -> Sequence[MenuStep]:
        """A legal move as a path of answers, so that many moves make a few short menus.

        Moves with the same answers so far have the same next question, or all end there.
        """

    def shortcut(self, view: MatchView) -> Any | None:
        """A sensible move to offer ready-made, where choosing one takes many steps."""
        return None
