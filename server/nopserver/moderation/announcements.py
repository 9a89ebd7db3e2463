"""What an admin tells everyone: an announcement, and a stop that is planned."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import ceil

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.admin import Announce, PlanStop
from nopcore.protocol.chat import ServerLine, chat_text
from nopcore.text import N_
from nopserver.chat.server_lines import ServerLines, server_line
from nopserver.delivery.roster import Connection
from nopserver.delivery.timers import StartTimer, Timer
from nopserver.moderation.acts import Acts

REPEATED_SECONDS = 15 * 60
"""Whoever comes so soon after an announcement is told it too."""
MOST_MINUTES = 24 * 60
REMINDER_MINUTES = (15, 5, 1)


@dataclass(eq=False)
class Announcements:
    """The handlers of `Announce` and `PlanStop`. Those in `on_stop` stop the server."""

    _lines: ServerLines
    _acts: Acts
    _later: StartTimer

    def __post_init__(self) -> None:
        self.on_stop: list[Callable[[], None]] = []
        self._timers: list[Timer] = []

    def announce(self, admin: Connection, announce: Announce) -> None:
        text = chat_text(announce.text)
        line = partial(server_line, N_("Announcement: {text}"), text=text)
        self._lines.announce("announcement", line, REPEATED_SECONDS)
        self._acts.done(admin, N_("Announced: {text}"), text=text)

    def plan_stop(self, admin: Connection, plan: PlanStop) -> None:
        """A new plan replaces the last."""
        minutes = plan.minutes
        if minutes is None and not self._timers:
            raise NopError(N_("No stop is planned."))
        if minutes is not None and not 0 <= minutes <= MOST_MINUTES:
            raise NopError(
                N_("A stop can be 0 to {most} minutes away."),
                code=ErrorCode.LIMIT,
                most=MOST_MINUTES,
            )
        while self._timers:
            self._timers.pop().cancel()
        if minutes is None:
            called_off = N_("The planned stop is called off.")
            self._lines.announce("stop", partial(server_line, called_off), 0)
            self._acts.done(admin, called_off)
        elif minutes:
            stop = self._later(60 * minutes, self._stop)
            warn = partial(self._lines.announce, "stop", partial(_warning, stop), 60 * minutes)
            sooner = [60 * (minutes - left) for left in REMINDER_MINUTES if left < minutes]
            self._timers = [stop, *(self._later(seconds, warn) for seconds in sooner)]
            warn()
            self._acts.done(admin, N_("The server will stop in {minutes} min."), minutes=minutes)
        else:
            self._acts.done(admin, N_("The server is stopping."))
            self._timers = [self._later(0, self._stop)]

    def _stop(self) -> None:
        for listener in self.on_stop:
            listener()


def _warning(stop: Timer) -> ServerLine:
    sentence = N_("The server will be stopped in {minutes} min. Matches go on when it is back.")
    return server_line(sentence, minutes=max(1, ceil(round(stop.seconds_left) / 60)))
