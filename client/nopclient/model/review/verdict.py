"""A review's verdicts and figures, as a screen shows them."""

from typing import NamedTuple

from nopclient.games.interface import Tone
from nopclient.games.review_text import explain
from nopclient.i18n import _
from nopclient.model.table.timeline import Timeline
from nopcore.review.result import Decision, Grade
from nopcore.text import N_

MARKS: dict[Grade, str] = {"good": "", "slip": "?!", "mistake": "?", "blunder": "??"}
"""As in chess books."""
TONES: dict[Grade, Tone] = {
    "good": "good",
    "slip": "quiet",
    "mistake": "warning",
    "blunder": "error",
}
_NAMES = {
    "good": N_("Good move"),
    "slip": N_("Slip"),
    "mistake": N_("Mistake"),
    "blunder": N_("Blunder"),
}


class Verdict(NamedTuple):
    """One judged decision, in words. A good move has no `why` and no `better`."""

    decision: Decision
    played: str
    why: str
    better: str

    @classmethod
    def of(cls, timeline: Timeline, decision: Decision) -> "Verdict":
        return cls(decision, *explain(timeline.view(decision.seq, decision.seat), decision))

    @property
    def step(self) -> int:
        """The replay's step just before the move."""
        return self.decision.seq

    @property
    def mark(self) -> str:
        return MARKS[self.decision.grade]

    @property
    def tone(self) -> Tone:
        return TONES[self.decision.grade]

    @property
    def name(self) -> str:
        return _(_NAMES[self.decision.grade])

    @property
    def when(self) -> str:
        return _("Move {step}", step=self.step)

    @property
    def cost(self) -> str:
        return signed_percent(-max(self.decision.loss, 0.01)) if self.decision.loss else ""


def percent(share: float) -> str:
    return f"{round(100 * share)}%"


def signed_percent(share: float) -> str:
    return f"{points:+}%" if (points := round(100 * share)) else "0%"
