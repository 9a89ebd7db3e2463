"""A game's table as one person has it, whether the match is live, a replay or a tutorial."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from nopclient.connection.view import MatchView
from nopclient.games import game_text, part
from nopclient.games.interface import Prompt, Selection
from nopclient.i18n import _
from nopclient.model.controls import Choice
from nopclient.model.table.log import Log
from nopcore.bots.hints import Hint, hinting, rule_of_thumb
from nopcore.bots.search import Steps, finish
from nopcore.games.interface import AnySight


class MatchModel:
    """The view of a match, its log, and the player's selection. A subclass says where moves go."""

    number = 0
    """The server's number for the match, if it has one."""

    def __init__(self, view: MatchView) -> None:
        self.view = self._unlocked = view
        self.log = Log(view)
        kind = part(view.game.name, "selection").SELECTION
        self.selection: Selection = kind(view, self.play, self.tell)
        self.remark: Prompt | None = None
        """A hint or an objection. It takes the prompt's place until the player's next input."""
        self._advice: tuple[AnySight, Hint] | None = None
        self.on_show: Callable[[MatchView, Sequence[Any]], None] = lambda old, events: None
        """For the front end: the view before this one, and the events that led here."""

    @property
    def decision_id(self) -> str:
        """Names the open decision among those of all matches; empty if there is none."""
        return "" if self.view.decision is None else f"{self.number}.{self.view.decision}"

    def submit(self, move: Any, seen: MatchView) -> None:
        raise NotImplementedError

    def ask_to_leave(self) -> Choice | None:
        """Leave, or give the question that comes first. Its answers are functions to call."""
        raise NotImplementedError

    def show(self, view: MatchView, events: Sequence[Any] = ()) -> None:
        old, self.view, self._unlocked = self.view, view, view
        if (view.decision, view.paused) != (old.decision, old.paused):
            self.remark = None
        self.log.follow(view, len(events))
        self.selection.follow(view)
        self.on_show(old, events)

    def play(self, move: Any) -> None:
        """Make a move. The table is locked until it is shown what came of it, or it is refused."""
        if (seen := self.view).legal:
            self.show(replace(seen, locked=True))
            self._unlocked = seen
            self.submit(move, seen)

    def unlock(self) -> None:
        self.show(self._unlocked)

    def tell(self, text: str) -> None:
        self.remark = Prompt(text, "warning")

    @property
    def offers_hint(self) -> bool:
        return bool(self.view.hints and self.view.legal and not self.selection.interlude())

    def why_no_hint(self) -> str:
        if self.view.hints:
            return _("A hint comes when it is your turn.")
        return _("Hints are off at this table.")

    def seek_hint(self) -> Steps[Hint | None]:
        """The search for a hint. A front end runs it in slices first, so `hint` takes no time."""
        view = self.view
        if not (view.hints and view.legal):
            return None
        if sum(not seat.bot for seat in view.seats) > 1:
            # Between people, nobody is to have the search play for them.
            return self.selection.checked(rule_of_thumb(view.game, view.sight))
        sight = view.game.untimed(view.sight)
        if self._advice is None or self._advice[0] != sight:
            self._advice = sight, (yield from hinting(view.game, sight))
        return self._advice[1]

    def hint(self) -> Any | None:
        """Select a good move and say why, or say why there is none. Gives the move."""
        view = self.view
        if (advice := finish(self.seek_hint())) is None:
            self.tell(self.why_no_hint())
            return None
        what, why = game_text(view.game.name).move(view, advice.move), _(advice.reason)
        whole, *shorter = (_("Hint: {reason}", reason=r) for r in (f"{what} {why}", what, why))
        self.selection.select(advice.move)
        self.remark = Prompt(whole, "good", "play", shorter)
        return advice.move

    def prompt(self) -> Prompt:
        selection = self.selection
        if selection.asking:
            return Prompt(selection.warning(selection.move), "urgent", "sure")
        return self.remark or (Prompt() if self.view.paused else selection.prompt())

    @property
    def is_my_turn(self) -> bool:
        return self.view.decision is not None

    def title(self) -> str:
        """For a window or a tab, which is seen while the player does something else."""
        view = self.view
        title = f"{view.game.title} - {view.short_table_name}"
        due = self.is_my_turn and not view.paused
        return _("Your turn! {title}", title=title) if due else title

    def status(self, shorten: Callable[[str], str] = str) -> Prompt:
        """Whose turn it is, in a word or three."""
        view = self.view
        if over := _("MATCH OVER") if view.winners else self.selection.interlude():
            return Prompt(over, "good")
        if view.paused:
            return Prompt(_("PAUSED"))
        if self.is_my_turn:
            return Prompt(_("YOUR TURN"), "urgent")
        if len(view.to_act) == 1:
            return Prompt(_("{name} to play", name=shorten(view.seats[view.to_act[0]].name)))
        return Prompt(_("Players are choosing"))

    def seconds_left(self, now: float) -> int | None:
        """The time on the player's own clock, or else on the first of the others' to end."""
        view = self.view
        waited = view.to_act if view.decision is None else (view.seat,)
        ends = [end for seat, end in view.deadlines.items() if seat in waited]
        return max(math.ceil(min(ends) - now), 0) if ends else None
