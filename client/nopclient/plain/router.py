"""A visit, line by line: it puts the question that is due, and obeys commands."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from nopclient.connection.client import Client
from nopclient.connection.events import Finished, Online
from nopclient.connection.plan import Plan
from nopclient.connection.tournament_calls import no_more_matches
from nopclient.i18n import _
from nopclient.model.panel import Panel
from nopclient.model.screens.live_match import LiveMatchModel
from nopclient.model.screens.lobby import LobbyModel
from nopclient.model.screens.result import ResultModel
from nopclient.model.screens.waiting_room import WaitingModel
from nopclient.model.state import VisitState
from nopclient.model.tournaments.addon import TournamentsAddon
from nopclient.model.visit import Visit
from nopclient.plain import reports
from nopclient.plain.console import Console
from nopclient.plain.lobby import LobbyMenu
from nopclient.plain.narrator import Narrator
from nopclient.plain.overlays import attend
from nopclient.plain.panel import ask_in_panel
from nopclient.plain.turn import ask_to_undo, choose_move
from nopclient.reviewing.background import BackgroundReviewer
from nopcore.errors import NopError
from nopcore.games import GAMES
from nopcore.protocol.replies import Refused
from nopcore.protocol.requests import Leave
from nopcore.text import N_

Dialogue = Callable[[], Coroutine[Any, Any, None]]


class PlainRouter:
    """The plain mode as the model's `FrontEnd`.

    One dialogue runs at a time, and an event that makes it pointless replaces it.
    """

    def __init__(self, plan: Plan, client: Client, console: Console) -> None:
        self._plan, self._client, self._console = plan, client, console
        self._state = VisitState(client.session, client.address, self, plan.guest, client.profile)
        self._state.panels.reviewer = BackgroundReviewer(client.profile)
        self._visit = Visit(self._state, plan.entrance)
        self._visit.keeps_result = False
        self._tournaments = self._state.addon(TournamentsAddon)
        self._tournaments.opens_panel = False
        self._narrator = Narrator(self._visit, console.say)
        self._situation: object = None
        self._dialogue: asyncio.Task[None] | None = None
        self._over: asyncio.Future[None] = asyncio.Future()

    async def run(self) -> None:
        self._console.attach(self)
        self._console.say(_("Welcome, {name}. Type help for the commands.", name=self._state.me))
        self._client.arrive(self._plan.entrance)
        following = self._start(self._follow)
        try:
            await self._over
        finally:
            tasks = [task for task in (following, self._dialogue) if task is not None]
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def _start(self, work: Dialogue) -> asyncio.Task[None]:
        def report(task: asyncio.Task[None]) -> None:
            if not task.cancelled() and (error := task.exception()) and not self._over.done():
                self._over.set_exception(error)

        task = asyncio.create_task(work())
        task.add_done_callback(report)
        return task

    def _quit(self) -> None:
        if not self._over.done():
            if self._visit.playing:
                self._console.say(_("Your seat is kept. The same command brings you back."))
            self._over.set_result(None)

    def input_ended(self, trouble: NopError | None) -> None:
        if trouble is None and self._visit.playing and not self._console.terminal:
            trouble = NopError(N_("The input ended while a move was due. Your seat is kept."))
        if trouble is None:
            self._quit()
        elif not self._over.done():
            self._over.set_exception(trouble)

    # What the model asks

    def redraw(self) -> None:
        """Changes are told as their events come, in `_follow`, but a panel may change by itself."""
        self._console.stir()
        asyncio.get_running_loop().call_soon(self._steer)

    def tell(self, text: str) -> None:
        self._console.say(text)

    def announce(self, title: str, text: str) -> None:
        if self._console.script and not self._tournaments.followed.waiting:
            raise NopError("{why}", why=text)
        self._console.say(text)

    async def _follow(self) -> None:
        async for event in self._client:
            self._visit.hear(event)
            self._narrator.tell(event)
            entry = self._tournaments.followed.calls.awaited
            if self._console.script and entry and entry.done and self._state.table is None:
                raise no_more_matches(entry.tournament)
            if isinstance(event, Finished) and self._console.script:
                self._client.send(Leave())
                self._quit()
            elif self._visit.over:
                self._quit()
            self._steer(again=isinstance(event, Refused | Online))

    # The question that is due

    def _steer(self, again: bool = False) -> None:
        """Begin the dialogue that is due, if it is a new one; or `again` if the last has ended."""
        self._narrator.tell_panel()
        situation, dialogue = self._due()
        idle = self._dialogue is None or self._dialogue.done()
        if situation != self._situation or (again and idle):
            self._situation = situation
            self._converse(dialogue, overtakes=True)

    def _due(self) -> tuple[object, Dialogue | None]:
        """A value that changes whenever the dialogue must, and the dialogue that fits now."""
        if (panel := self._state.panels.top) is not None:
            situation = panel, panel.waiting, [control.id for control in panel.controls()]
            return situation, None if panel.waiting else partial(self._in_panel, panel)
        if (overlay := self._state.panels.overlay) is not None:
            return overlay, partial(attend, self._console, overlay)
        match screen := self._visit.screen:
            case LobbyModel() if self._narrator.in_lobby and self._tournaments.followed.waiting:
                return "tournament", self._await_call
            case LobbyModel() if self._narrator.in_lobby:
                return screen, partial(self._in_lobby, screen)
            case WaitingModel() if screen.table.phase == "waiting" or screen.table.holding_up:
                advice = reports.waiting(screen)
                return advice, partial(self._wait, advice)
            case ResultModel() if not screen.tournament:
                return screen, partial(self._after_match, screen)
            case LiveMatchModel() if screen.view.paused and screen.view.playing:
                return "paused", None
            case LiveMatchModel() if screen.view.decision is not None:
                decision = (screen, screen.view.decision)
                if not screen.view.locked:
                    return decision, partial(self._take_turn, screen)
                # A question outlasts a lost connection: its answer is sent when that comes back.
                asking = self._dialogue is not None and not self._dialogue.done()
                return decision if asking and self._situation == decision else None, None
            case LiveMatchModel() if screen.view.playing:
                return "standing by", partial(self._stand_by, screen)
            case LiveMatchModel() if not screen.view.winners or screen.result:
                return "watching", self._watch
        return None, None

    def _converse(self, dialogue: Dialogue | None, overtakes: bool = False) -> None:
        if self._dialogue is not None:
            self._dialogue.cancel()
        self._console.begin_matter(overtakes)
        self._dialogue = None if dialogue is None or self._over.done() else self._start(dialogue)

    async def _in_lobby(self, lobby: LobbyModel) -> None:
        if not await LobbyMenu(self._console, lobby).ask():
            self._quit()

    async def _in_panel(self, panel: Panel) -> None:
        await ask_in_panel(self._console, self._state.panels, panel)
        self._ask_again()

    def _ask_again(self) -> None:
        """Put the question that is due anew. For a dialogue that ends with no request sent."""
        self._dialogue = None
        self._steer(again=True)

    async def _wait(self, advice: list[str]) -> None:
        self._console.say(*advice)
        self._console.rest(patient=self._state.my_seat is None)

    async def _await_call(self) -> None:
        self._console.say(
            _("Waiting for your next match. Type more for the standings, or leave for the lobby.")
        )
        self._console.rest(patient=True)

    async def _stand_by(self, match: LiveMatchModel) -> None:
        view = match.view
        if people := [view.seats[seat].name for seat in view.to_act if not view.seats[seat].bot]:
            self._console.say(_("Waiting for {names}.", names=", ".join(people)))

    async def _watch(self) -> None:
        self._console.say(_("You are watching. Type look for the table, or leave."))
        self._console.rest(patient=True)

    async def _take_turn(self, match: LiveMatchModel) -> None:
        self._narrator.look()
        seen = match.view
        match.submit(await choose_move(self._console, match), seen)

    async def _after_match(self, result: ResultModel) -> None:
        stay = (_("Rematch"), "again") if self._state.my_seat else (_("Keep watching"), "table")
        choices = [stay] if self._state.solo else [stay, (_("Back to the lobby"), "leave")]
        study = {"review": result.review, "replay": result.replay}
        if not isinstance(result.timeline, NopError):
            choices += [(_("Review"), "review"), (_("Replay"), "replay")]
        chosen = await self._console.choose(_("What next?"), [*choices, (_("Quit"), "")])
        (study.get(chosen) or result.actions()[chosen or "leave"].run)()
        if not chosen:
            self._quit()
        self._dialogue = None
        self._steer()

    async def _resign(self, match: LiveMatchModel) -> None:
        choices = [(_("Play on"), False), (_("Resign"), True)]
        if await self._console.choose(_("Resign the match? That is final."), choices):
            match.resign()
        else:
            self._ask_again()

    async def _undo(self, match: LiveMatchModel) -> None:
        await ask_to_undo(self._console, match)
        self._ask_again()

    # The commands

    def obey(self, line: str) -> bool:
        word, _space, rest = line.removeprefix("/").partition(" ")
        say, screen = self._console.say, self._visit.screen
        word = word.lower()
        match word, rest:
            case "help" | "?", "":
                say(*reports.commands())
            case "look" | "t", "":
                self._narrator.look()
            case "log" | "l", "":
                self._narrator.recall()
            case "rules", game:
                self._rules(game.lower())
            case "hint" | "h", "":
                match = self._visit.match
                say(match.why_no_hint() if match else _("You are not playing a match."))
            case "more" | "+", "":
                self._state.more.open()
                # At once, as a question that its own player closes has no answer on its way.
                self._steer()
            case "back" | "b", "" if self._state.panels.top is not None:
                self._state.panels.close()
                self._steer()
            case "back" | "b", "":
                self._console.repeat()
            case "say" | "c", text if text:
                self._state.chat.say(text)
            case "mute" | "unmute" | "msg" | "invite", name:
                self._state.chat.say(f"/{word} {name}")
            case "quit" | "q" | "exit", "":
                self._quit()
            case "resign", "" if isinstance(screen, LiveMatchModel) and screen.view.playing:
                self._converse(partial(self._resign, screen))
            case "undo" | "u", "" if isinstance(screen, LiveMatchModel):
                if objection := screen.why_no_undo():
                    say(objection)
                else:
                    self._converse(partial(self._undo, screen))
            case "resign" | "undo" | "u", "":
                say(_("You are not playing a match."))
            case "leave", "" if self._situation == "tournament":
                self._tournaments.followed.calls.stop_waiting()
                self._steer()
            case "leave", "" if not isinstance(screen, LobbyModel | None):
                self._converse(None)
                self._state.send(Leave())
            case "bot" | "start" | "ready" | "sit", "" if isinstance(screen, WaitingModel):
                screen.actions()[word].run()
            case "remove", name if name and isinstance(screen, WaitingModel):
                screen.removal(name).run()
            case "leave" | "bot" | "start" | "ready" | "sit" | "remove", _:
                begun = self._visit.match is not None
                say(_("The match has already begun.") if begun else _("You are not at a table."))
            case _:
                return False
        return True

    def _rules(self, asked: str) -> None:
        match, table = self._visit.match, self._state.table
        name = asked or (table.game if table else "")
        if match is not None and match.view.game.name == name:
            self._console.say(*reports.rules(match.view.game))
        elif name in GAMES:
            self._console.say(*reports.rules(self._state.rules(name)))
        else:
            choices = ", ".join(f"rules {name}" for name in GAMES)
            self._console.say(_("Which game? Type one of: {choices}.", choices=choices))
