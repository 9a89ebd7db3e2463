"""NOP's moves, and the events that they cause. A Project in play is named by its card."""

from nopcore.games.interface import Card, Packed


class Pass(Packed, frozen=True, tag=0):
    """The move that plays no card, and draws one."""

    json_type = "pass"


class AddComponent(Packed, frozen=True, tag=1):
    """The move that puts a card on one of the mover's Projects, to fill its slots."""

    json_type = "add-component"
    card: Card
    project: Card


class CauseProblem(Packed, frozen=True, tag=2):
    """The move that plays a Problem on any Project."""

    json_type = "cause-problem"
    card: Card
    project: Card


class SolveProblem(Packed, frozen=True, tag=3):
    """The move that plays a Power Up to remove a Project's Problem.

    `onto` is the mover's Project that takes the second icon, if any has a slot for it.
    """

    json_type = "solve-problem"
    card: Card
    project: Card
    onto: Card | None = None


class ChooseProject(Packed, frozen=True, tag=4):
    """The move that starts the first Project, or the one that follows a claim."""

    json_type = "choose-project"
    card: Card


class OpenProject(Packed, frozen=True, tag=5):
    """The move that starts an additional Project."""

    json_type = "open-project"
    card: Card


Move = Pass | AddComponent | CauseProblem | SolveProblem | ChooseProject | OpenProject


class Passed(Packed, frozen=True, tag=0):
    """A seat passed."""

    json_type = "passed"
    seat: int


class Added(Packed, frozen=True, tag=1):
    """A seat added a component to its Project."""

    json_type = "added"
    seat: int
    card: Card
    project: Card


class Troubled(Packed, frozen=True, tag=2):
    """A Problem was played. It either blocks or fills a Problem slot."""

    json_type = "troubled"
    seat: int
    card: Card
    project: Card
    owner: int
    blocks: bool


class Solved(Packed, frozen=True, tag=3):
    """A Problem was removed with a Power Up.

    `onto` is where the Power Up card stays, if it is not discarded.
    """

    json_type = "solved"
    seat: int
    card: Card
    project: Card
    owner: int
    problem: Card
    onto: Card | None


class Started(Packed, frozen=True, tag=4):
    """A seat put a Project in play."""

    json_type = "started"
    seat: int
    project: Card
    additional: bool = False


class Claimed(Packed, frozen=True, tag=5):
    """A seat finished a Project, and scored its points."""

    json_type = "claimed"
    seat: int
    project: Card
    points: int


class Reshuffled(Packed, frozen=True, tag=6):
    """A pile was made anew: the Production pile if `production`, or else the Project pile."""

    json_type = "reshuffled"
    production: bool


class Dealt(Packed, frozen=True, tag=7):
    """The cards were dealt, and the lot chose who plays `first`."""

    json_type = "dealt"
    first: int


class Ended(Packed, frozen=True, tag=8):
    """The match ended. `out_of_rounds` says that the limit on rounds ended it."""

    json_type = "ended"
    winners: tuple[int, ...]
    out_of_rounds: bool


Event = Passed | Added | Troubled | Solved | Started | Claimed | Reshuffled | Dealt | Ended
