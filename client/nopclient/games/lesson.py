"""What a tutorial is made of. Each game's `lesson.py` exports one as `LESSON`.

Texts are marked with `N_`, and name no key: a `cue` stands for each front end's own sentence on
how the step is done. Together they must fit three rows of 76 columns in every language. A text
that points at the screen has another that is read `aloud` in the plain mode.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from nopclient.connection.view import MatchView
from nopcore.match import Match

LEARNER, COACH = 0, 1
Wanted = Callable[[MatchView, Any], bool]
"""Whether a legal move is one that the lesson wants. The view is the mover's."""


@dataclass(frozen=True)
class Tell:
    """A step that is only to be read."""

    text: str
    cue: str = ""
    aloud: str = ""


@dataclass(frozen=True)
class Ask:
    """The learner moves. A move that is not wanted is turned back, and a hint shows one that is."""

    text: str
    wanted: Wanted = lambda view, move: True
    cue: str = ""
    aloud: str = ""


@dataclass(frozen=True)
class CoachMove:
    """The coach makes a wanted move at once: the bot's choice, if that is one."""

    wanted: Wanted = lambda view, move: True


@dataclass(frozen=True)
class PlayOn:
    """Free play against an easy bot, until the match is over or `until` holds."""

    text: str
    until: Callable[[MatchView], bool] = lambda view: False
    cue: str = ""


Beat = Tell | Ask | CoachMove | PlayOn


@dataclass(frozen=True)
class Lesson:
    """A tutorial's script. `start` deals the same match of two each time; a `Tell` ends it."""

    start: Callable[[], Match]
    beats: Sequence[Beat]
