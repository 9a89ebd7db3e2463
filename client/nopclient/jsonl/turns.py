"""A match as JSON values, for programs: what `--json` prints and a Python bot is handed."""

from collections.abc import Callable
from itertools import count
from typing import Any

from nopclient.address import Address
from nopclient.connection.client import Client
from nopclient.connection.events import Changed, Finished
from nopclient.connection.plan import Plan
from nopclient.connection.session import Entrance
from nopclient.connection.solo import setup_number
from nopclient.connection.view import MatchView
from nopclient.jsonl.tournament import TournamentWait
from nopclient.storage.settings import UNNAMED
from nopcore.describe import Json, describe_deck, describe_move, describe_turn
from nopcore.errors import ErrorCode, NopError
from nopcore.games import DEFAULT_GAME
from nopcore.protocol import limits
from nopcore.protocol.replies import Paused, Refused, TableInfo, Unseated
from nopcore.protocol.requests import Create, Join, Leave, QuickPlay
from nopcore.protocol.table import PollInfo, Vote
from nopcore.protocol.tournaments import EnterTournament
from nopcore.text import N_


async def connect_unasked(plan: Plan, address: Address) -> Client:
    """With nobody to ask for a name, take the usual one, numbered if it is in use."""
    usual = plan.profile.settings.current.name or UNNAMED
    for number in count(1):
        numbered = f"{usual[: limits.NAME_CHARS - 4]} {number}"
        client = Client(plan.profile, address, plan.name or (usual if number == 1 else numbered))
        try:
            welcome = await client.connect()
        except NopError as error:
            if plan.name or error.code != ErrorCode.NAME or number > 99:
                raise
            continue
        if plan.name or not welcome.elsewhere:
            break
        await client.aclose()
    entrance = plan.entrance
    if isinstance(entrance, Create) and not welcome.elsewhere:
        # The same command then finds its match again, and does not leave one behind on each run.
        entrance = Join(f"{welcome.name} {setup_number(entrance.setup)}", setup=entrance.setup)
    client.arrive(entrance or (None if welcome.waiting_tables else QuickPlay(DEFAULT_GAME)))
    return client


class Turns:
    """Offers each decision once, and again only when every offer so far has had its answer."""

    def __init__(
        self, client: Client, emit: Callable[[Json], None], entrance: Entrance | None = None
    ) -> None:
        self.unanswered: list[int | None] = []
        """The decision of each offer that has had no answer, from the oldest."""
        self._client, self._emit = client, emit
        self._shown: tuple[int, int] | None = None
        self._offered: int | None = None
        self._deck_sent = False
        self._wait: TournamentWait | None = None
        if isinstance(entrance, EnterTournament):
            self._wait = TournamentWait(client.session, entrance.name)

    async def follow(self) -> Finished:
        """Emit lines until the match ends."""
        while True:
            match event := await anext(self._client):
                case _ if self._wait and self._shown is None and self._wait.hear(event):
                    pass
                case Changed(match, view, events):
                    self.show(match, view, events)
                case TableInfo(poll=PollInfo() as poll):
                    # A program has no view on a pause or a latecomer, and holds up neither.
                    seen = self._client.session.view
                    if seen is not None and seen.seat in poll.awaited:
                        self._client.send(Vote(poll.id, True))
                case Finished():
                    self._client.send(Leave())
                    return event
                case Refused() if self._client.session.table is None:
                    raise event.error()
                case Unseated(Refused() as reason):
                    raise reason.error()
                case (Refused() as reason) | Paused(Refused() as reason):
                    self._emit({"type": "error", "message": reason.message})

    def show(self, match: int, view: MatchView, events: tuple[Any, ...]) -> None:
        self._show(view, events, changed=self._shown != (match, view.seq))
        self._shown = match, view.seq

    def answer(self, item: object) -> None:
        """Play one item of `legal`, or raise `NopError`; call `offer_again` after that."""
        named, waiting = item.get("decision") if isinstance(item, dict) else None, self.unanswered
        # A program may skip an offer that the clock has overtaken.
        del waiting[: 1 + (waiting.index(named) if named in waiting else 0)]
        view = self._client.session.view
        if not isinstance(item, dict) or "decision" not in item:
            raise NopError(N_('Answer with {"move": M}, where M is one item of "legal".'))
        if view is None or view.seat is None or view.decision is None:
            raise NopError(N_("It is not your turn."), code=ErrorCode.STALE)
        if item["decision"] != view.decision or self._client.session.awaiting_answer:
            closed = N_("That move answers a decision that is not open.")
            raise NopError(closed, code=ErrorCode.STALE)
        for move in view.game.legal(view.public, view.private, view.seat):
            if describe_move(move, view.decision) == item:
                self._client.session.play(move)
                return
        raise NopError(N_('That move is not one of those in "legal".'), code=ErrorCode.ILLEGAL)

    def offer_again(self) -> None:
        view = self._client.session.view
        if view is not None and self._shown is not None and self._shown[1] == view.seq:
            self._show(view, (), changed=False)

    def _show(self, view: MatchView, events: tuple[Any, ...], changed: bool) -> None:
        session = self._client.session
        still_open = session.is_open(view) and session.view is not None and session.view.legal
        due = still_open and (view.decision != self._offered or not self.unanswered)
        legal = view.legal if due else []
        if legal:
            self._offered = view.decision
            self.unanswered.append(view.decision)
        if changed or legal:
            game, seat, decision = view.game, view.seat, view.decision or 0
            public, private = view.public, view.private
            line = describe_turn(game, view.seq, seat, public, private, events, legal, decision)
            self._emit(line if self._deck_sent else line | {"deck": describe_deck(game.deck)})
            self._deck_sent = True
