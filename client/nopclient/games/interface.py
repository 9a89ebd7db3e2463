"""What each game offers the model: its sentences, and the selection that leads to a move."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from nopclient.connection.view import MatchView
from nopclient.i18n import _
from nopcore.bots.hints import Hint
from nopcore.games.interface import AnyGame, Card

Tone = Literal["plain", "quiet", "strong", "good", "warning", "urgent", "error"]
EventMark = Literal["", "claim", "block", "at-you"]
"""Why an event stands out. What a rival does to the viewer is `at-you`, whatever else it is."""


class Prompt(NamedTuple):
    """What a screen tells the player now. It names no key, as a phone has none.

    `cue` names the next step, and a front end has a sentence for each, such as "Enter plays it."
    The `shorter` forms are for where room is short.
    """

    text: str = ""
    tone: Tone = "plain"
    cue: str = ""
    shorter: Sequence[str] = ()


class MenuStep(NamedTuple):
    """One question on the way to a move, and the answer that leads to it."""

    question: str
    answer: str


class Section(NamedTuple):
    """A part of a game's rules."""

    heading: str
    paragraphs: Sequence[str]


class Deed(NamedTuple):
    """A card that tells how a player did: a claimed Project, or a character who stood or fell."""

    card: Card
    name: str
    counts: bool


class GameText(ABC):
    """A game in plain sentences, in the player's language: no markup, and no glyphs."""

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
    def gist(self, view: MatchView, event: Any) -> tuple[int | None, EventMark]:
        """The seat whose doing an event is, if anyone's, and why the event stands out."""

    @abstractmethod
    def deeds(self, view: MatchView, seat: int) -> Sequence[Deed]:
        """What a seat has to show for a match that is over."""

    @abstractmethod
    def deeds_heading(self, counts: bool) -> str:
        """A word for the deeds that count, or for those that do not."""

    @abstractmethod
    def survey(self, view: MatchView) -> Sequence[str]:
        """The table and one's own cards, to be read aloud."""

    @abstractmethod
    def move(self, view: MatchView, move: Any) -> str:
        """A legal move, as an instruction: "Add Camera to Teaser."."""

    @abstractmethod
    def past_move(self, view: MatchView, move: Any) -> str:
        """A legal move, as one that the viewer made: "You added Camera to Teaser."."""

    @abstractmethod
    def card_name(self, view: MatchView, card: Card) -> str: ...

    @abstractmethod
    def steps(self, view: MatchView, move: Any) -> Sequence[MenuStep]:
        """A legal move as a path of answers, so that many moves make a few short menus.

        Moves with the same answers so far have the same next question, or all end there.
        """

    def shortcut(self, view: MatchView) -> Any | None:
        """A sensible move to offer ready-made, where choosing one takes many steps."""
        return None


def victory(view: MatchView, winners: Sequence[int]) -> str:
    names = ", ".join(view.seats[seat].name for seat in winners)
    if len(winners) > 1:
        return _("The win is shared: {names}.", names=names)
    return _("You win!") if view.seat in winners else _("{name} wins!", name=names)


class Selection(ABC):
    """What the player has picked so far on the way to a move. Each game adds ways to pick.

    It calls `play` with a move once that is confirmed, and `tell` with why a pick will not do.
    """

    def __init__(
        self, view: MatchView, play: Callable[[Any], None], tell: Callable[[str], None]
    ) -> None:
        self.view, self._play, self._tell = view, play, tell
        self._asked: tuple[int | None, Any] | None = None

    @abstractmethod
    def follow(self, view: MatchView) -> None:
        """Take a new view, and keep whatever is picked that still makes sense."""

    @abstractmethod
    def select(self, move: Any) -> None:
        """Pick a legal move, so that `confirm` makes it."""

    @property
    @abstractmethod
    def move(self) -> Any | None:
        """The move that `confirm` would make."""

    @abstractmethod
    def confirm(self) -> None:
        """Make the move if it is whole, or else go on to its next part."""

    @abstractmethod
    def back(self) -> None:
        """Undo the last part. It never makes a move."""

    @abstractmethod
    def prompt(self) -> Prompt:
        """What `confirm` would do, or why it would do nothing."""

    @abstractmethod
    def warning(self, move: Any) -> str:
        """Why the player is asked before a legal move is made; empty if they are not."""

    @property
    def asking(self) -> bool:
        """Whether the `warning` on the move is showing, so that `confirm` would now make it."""
        return self._asked == (self.view.decision, self.move)

    def _commit(self, move: Any) -> None:
        if self.asking or not self.warning(move):
            self._play(move)
        else:
            self._asked = self.view.decision, move

    @abstractmethod
    def verb(self) -> str:
        """What `confirm` does, in a word or two; empty if nothing."""

    def checked(self, advice: Hint) -> Hint:
        """A rule of thumb's advice, or better if the player knows that it will not work."""
        return advice

    def interlude(self) -> str:
        """A title for whatever lies over the play, and must be put away before the next move."""
        return ""
