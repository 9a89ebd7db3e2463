"""NOP's moves, and the events that they cause. A Project in play is named by its card."""

from nopcore.games.interface import Card, Packed


class Pass(Packed, frozen=True, tag=0):
    """The move that plays no card, and draws one."""

    json_type = "pass"


class AddComponent(Packed, frozen=True, tag=1):
    """The move that puts a card on one of the mover's Projects, to fill its slots."""

    json_type = "add-component"
    card: Card
    """From the hand."""
    project: Card
    """Where it goes."""


class CauseProblem(Packed, frozen=True, tag=2):
    """The move that plays a Problem on any Project."""

    json_type = "cause-problem"
    card: Card
    """From the hand."""
    project: Card
    """Where it goes."""


class SolveProblem(Packed, frozen=True, tag=3):
    """The move that plays a Power Up to remove a Project's Problem."""

    json_type = "solve-problem"
    card: Card
    """From the hand."""
    project: Card
    """Any Project that has a Problem."""
    onto: Card | None = None
    """The mover's Project that takes the second icon, or nil if none has a slot for it."""


class ChooseProject(Packed, frozen=True, tag=4):
    """The move that starts the first Project, or the one that follows a claim."""

    json_type = "choose-project"
    card: Card
    """From the reserve."""


class OpenProject(Packed, frozen=True, tag=5):
    """The move that starts an additional Project."""

    json_type = "open-project"
    card: Card
    """From the reserve."""


Move = Pass | AddComponent | CauseProblem | SolveProblem | ChooseProject | OpenProject


class Passed(Packed, frozen=True, tag=0):
    """A seat passed."""

    json_type = "passed"
    seat: int
    """Who did it."""


class Added(Packed, frozen=True, tag=1):
    """A seat added a component to its Project."""

    json_type = "added"
    seat: int
    """Who did it."""
    card: Card
    """The component."""
    project: Card
    """Where it went."""


class Troubled(Packed, frozen=True, tag=2):
    """A Problem was played."""

    json_type = "troubled"
    seat: int
    """Who did it."""
    card: Card
    """The Problem."""
    project: Card
    """Where it went."""
    owner: int
    """That Project's seat."""
    blocks: bool
    """It blocks the Project. Otherwise it fills a Problem slot."""


class Solved(Packed, frozen=True, tag=3):
    """A Problem was removed with a Power Up."""

    json_type = "solved"
    seat: int
    """Who did it."""
    card: Card
    """The Power Up."""
    project: Card
    """What had the Problem."""
    owner: int
    """That Project's seat."""
    problem: Card
    """The Problem, which is discarded."""
    onto: Card | None
    """The Project on which the Power Up stays, or nil if it is discarded."""


class Started(Packed, frozen=True, tag=4):
    """A seat put a Project in play."""

    json_type = "started"
    seat: int
    """Who did it."""
    project: Card
    """Its card."""
    additional: bool = False
    """It was opened beside another."""


class Claimed(Packed, frozen=True, tag=5):
    """A seat finished a Project, and scored its points."""

    json_type = "claimed"
    seat: int
    """Its owner."""
    project: Card
    """Its card."""
    points: int
    """What it scored."""


class Reshuffled(Packed, frozen=True, tag=6):
    """A pile was made anew."""

    json_type = "reshuffled"
    production: bool
    """It was the Production pile, not the Project pile."""


class Dealt(Packed, frozen=True, tag=7):
    """The cards were dealt."""

    json_type = "dealt"
    first: int
    """The seat that the lot chose to play first."""


class Ended(Packed, frozen=True, tag=8):
    """The match ended."""

    json_type = "ended"
    winners: tuple[int, ...]
    """Their seats."""
    out_of_rounds: bool
    """The limit on rounds ended it."""


Event = Passed | Added | Troubled | Solved | Started | Claimed | Reshuffled | Dealt | Ended
