"""The match screen on a live connection."""

from collections.abc import Callable
from typing import Any

from nopclient.connection.view import MatchView
from nopclient.i18n import _
from nopclient.model.state import VisitState
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.match.screen import MatchScreen
from nopclient.tui.online.muting import MutePopup
from nopcore.protocol.requests import Leave


class LiveMatchScreen(MatchScreen):
    linger = 3.0
    """Seconds that the winning move stays in sight before the result comes up."""

    def __init__(self, stay: VisitState, match: int, view: MatchView) -> None:
        super().__init__(view)
        self.match = match
        self._stay = stay
        self._open_result: Callable[[], object] | None = None
        self._result_seen = False
        for line in stay.chat.heard(at_table=True):
            if line.name:
                self.table.story.add_chat(line.name, line.text, before_the_deal=True)
        self.banner(stay.banner)

    def finish(self, open_result: Callable[[], object]) -> None:
        self._open_result = open_result
        self.table.changed()
        self.set_timer(self.linger, self._result_due)

    def _result_due(self) -> None:
        if self._result_seen:
            return
        if self.is_active and self.focused is None:
            self.press("enter")
        else:
            # Someone who is reading the log or typing is not interrupted.
            self.set_timer(self.linger, self._result_due)

    def keys(self) -> list[Key]:
        keys = super().keys()
        if not self._stay.solo:
            keys.insert(-1, Key("m", "m", _("Mute"), minor=True))
        if self._open_result is None:
            return keys
        return [Key("enter", _("Enter"), _("Result")), *(key for key in keys if key.key != "enter")]

    def press(self, key: str) -> None:
        if key == "m" and not self._stay.solo:
            people = [seat.name for seat in self.view.seats if not seat.bot]
            self.app.push_screen(MutePopup(self._stay, lambda: people))
        elif key != "enter" or self._open_result is None:
            super().press(key)
        elif self.is_active:
            self._result_seen = True
            self._open_result()

    def make_move(self, move: Any, decision: int) -> None:
        view = self._stay.client.session.view
        # The table may have been a moment behind, and a move must not land on a later turn.
        if view is not None and view.decision == decision:
            self._stay.client.play(move)
        else:
            self.refuse(_("That move came too late."))

    def say(self, text: str) -> None:
        self._stay.say(text)

    def leave(self) -> None:
        self._stay.client.send(Leave())

    def resign(self) -> None:
        self._stay.client.resign()
