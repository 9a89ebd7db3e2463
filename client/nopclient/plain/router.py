"""One stay at a server: it tells the news, puts the question that is due, and obeys commands."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any

from nopclient.connection.client import Client
from nopclient.connection.events import Changed, ClientEvent, Finished, Offline, Online
from nopclient.connection.plan import Plan
from nopclient.connection.view import MatchView
from nopclient.games import game_text
from nopclient.i18n import _, word_error
from nopclient.plain import reports
from nopclient.plain.console import Console
from nopclient.plain.lobby import LobbyMenu, leaderboard
from nopclient.plain.turn import choose_move
from nopcore.decks.builtin import builtin_deck
from nopcore.errors import NopError
from nopcore.games import GAMES
from nopcore.protocol.limits import CHAT_CHARS
from nopcore.protocol.replies import Chat, LobbyInfo, Paused, Ratings, Refused, TableInfo, Unseated
from nopcore.protocol.requests import AddBot, Browse, Leave, Rematch, Remove, Say, Start
from nopcore.text import N_, fold

Dialogue = Callable[[], Coroutine[Any, Any, None]]
RECENT_EVENTS = 12


class PlainRouter:
    """One dialogue runs at a time, and news that makes it pointless replaces it."""

    def __init__(self, plan: Plan, client: Client, console: Console) -> None:
        self._plan, self._client, self._console = plan, client, console
        welcome = client.session.welcome
        assert welcome is not None
        self._name = welcome.name
        self._lobby = LobbyMenu(console, welcome.decks)
        self._table: TableInfo | None = None
        self._view: MatchView | None = None
        self._match: int | None = None
        self._at_result = False
        self._arrived = False
        self._muted: set[str] = set()
        self._situation: object = None
        self._dialogue: asyncio.Task[None] | None = None
        self._over: asyncio.Future[None] = asyncio.Future()

    async def run(self) -> None:
        self._console.attach(self)
        self._console.say(_("Welcome, {name}. Type help for the commands.", name=self._name))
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
            if self._playing:
                self._console.say(_("Your seat is kept. The same command brings you back."))
            self._over.set_result(None)

    def input_ended(self, trouble: NopError | None) -> None:
        if trouble is None and self._playing and not self._console.terminal:
            trouble = NopError(N_("The input ended while a move was due. Your seat is kept."))
        if trouble is None:
            self._quit()
        elif not self._over.done():
            self._over.set_exception(trouble)

    @property
    def _seated(self) -> bool:
        seats = self._table.seats if self._table else ()
        return any(seat.name == self._name for seat in seats)

    @property
    def _playing(self) -> bool:
        view = self._view
        if view is None or view.seat is None or view.winners:
            return False
        return not view.seats[view.seat].resigned

    # The news

    async def _follow(self) -> None:
        async for event in self._client:
            self._hear(event)
            self._steer(again=isinstance(event, Refused | Ratings | Online))

    def _hear(self, event: ClientEvent) -> None:
        say = self._console.say
        match event:
            case LobbyInfo() if self._table is None:
                self._arrived = True
                self._lobby.hear(event)
            case TableInfo():
                self._at_table(event)
            case Changed():
                self._changed(event)
            case Finished():
                self._finished(event)
            case Unseated(reason):
                self._unseated(reason)
            case Refused() if not self._arrived:
                raise event.error()
            case Refused():
                say(word_error(event))
            case Chat(name, text) if fold(name) not in self._muted:
                say(_("{name} says: {text}", name=name, text=text))
            case Ratings():
                say(*leaderboard(event))
            case Paused(reason):
                say(word_error(reason) if reason else _("Play goes on."))
            case Offline():
                say(_("The connection is lost. Trying to get it back."))
            case Online():
                say(_("The connection is back."))

    def _at_table(self, table: TableInfo) -> None:
        old, self._table, self._arrived = self._table, table, True
        self._lobby.lobby = None
        if old is None or old.name != table.name:
            self._console.say(*reports.table_survey(table))
        else:
            self._console.say(*reports.comings_and_goings(old, table, self._name))

    def _changed(self, event: Changed) -> None:
        self._view, new = event.view, event.match != self._match
        if new:
            self._match, self._at_result = event.match, False
        self._tell(event.events[-RECENT_EVENTS:] if new else event.events)
        if new and event.view.seat is None:
            self._look()

    def _tell(self, events: Sequence[Any]) -> None:
        if (view := self._view) is not None:
            self._console.say(*(game_text(view.game.name).event(view, event) for event in events))

    def _finished(self, event: Finished) -> None:
        self._view, self._at_result = event.view, True
        self._console.say(*reports.result(event, show_path=not self._plan.guest))
        if self._console.script:
            self._client.send(Leave())
            self._quit()

    def _unseated(self, reason: Refused | None) -> None:
        if reason is not None and (self._plan.address is None or self._console.script):
            raise reason.error()
        if reason is not None:
            self._console.say(word_error(reason))
        if self._plan.address is None:
            self._quit()
        else:
            self._client.send(Browse())
        self._table, self._view, self._match, self._at_result = None, None, None, False

    # The question that is due

    def _steer(self, again: bool = False) -> None:
        """`again`: what the last dialogue asked of the server has had its answer."""
        situation, dialogue = self._due()
        idle = self._dialogue is None or self._dialogue.done()
        if situation != self._situation or (again and idle):
            self._situation = situation
            self._converse(dialogue, overtakes=True)

    def _due(self) -> tuple[object, Dialogue | None]:
        table, view = self._table, self._view
        if table is None:
            return ("lobby", self._in_lobby) if self._lobby.lobby else (None, None)
        if self._at_result:
            return ("result", self._match), self._after_match
        if view is not None and view.decision is not None:
            decision = (self._match, view.decision)
            if not view.locked:
                return decision, partial(self._take_turn, view)
            # A question outlasts a lost connection: its answer is sent when that comes back.
            asking = self._dialogue is not None and not self._dialogue.done()
            return decision if asking and self._situation == decision else None, None
        if view is not None and not view.winners:
            if self._playing:
                return "standing by", partial(self._stand_by, view)
            return "watching", self._watch
        filled = len(table.seats) == table.size and all(seat.ready for seat in table.seats)
        if table.phase == "waiting" and not (filled and table.auto):
            advice = reports.waiting(table, self._name)
            return advice, partial(self._wait, advice)
        return None, None

    def _converse(self, dialogue: Dialogue | None, overtakes: bool = False) -> None:
        if self._dialogue is not None:
            self._dialogue.cancel()
        self._console.begin_matter(overtakes)
        self._dialogue = None if dialogue is None or self._over.done() else self._start(dialogue)

    async def _in_lobby(self) -> None:
        if (command := await self._lobby.ask()) is None:
            self._quit()
        else:
            self._client.send(command)

    async def _wait(self, advice: list[str]) -> None:
        self._console.say(*advice)
        self._console.rest(patient=not self._seated)

    async def _stand_by(self, view: MatchView) -> None:
        if people := [view.seats[seat].name for seat in view.to_act if not view.seats[seat].bot]:
            self._console.say(_("Waiting for {names}.", names=", ".join(people)))

    async def _watch(self) -> None:
        self._console.say(_("You are watching. Type look for the table, or leave."))
        self._console.rest(patient=True)

    async def _take_turn(self, view: MatchView) -> None:
        self._look()
        move = await choose_move(self._console, view)
        # The session may have heard of a later decision that is still in the queue of news.
        latest = self._client.session.view
        if latest is not None and (latest.game, latest.decision) == (view.game, view.decision):
            self._client.play(move)
        else:
            self._console.say(_("That answer was for an earlier question, so it was not used."))

    async def _after_match(self) -> None:
        seated = self._seated
        choices = [(_("Rematch") if seated else _("Keep watching"), "stay")]
        if self._plan.address is not None:
            choices.append((_("Back to the lobby"), "leave"))
        match await self._console.choose(_("What next?"), [*choices, (_("Quit"), "quit")]):
            case "stay" if seated:
                self._at_result = False
                self._client.send(Rematch())
            case "stay":
                self._at_result, self._dialogue = False, None
                self._steer()
            case "leave":
                self._client.send(Leave())
            case _:
                self._client.send(Leave())
                self._quit()

    async def _resign(self) -> None:
        choices = [(_("Play on"), False), (_("Resign"), True)]
        if await self._console.choose(_("Resign the match? That is final."), choices):
            self._client.resign()
        else:
            self._dialogue = None
            self._steer(again=True)

    # The commands

    def obey(self, line: str) -> bool:
        word, _space, rest = line.removeprefix("/").partition(" ")
        say, send = self._console.say, self._client.send
        match word.lower(), rest:
            case "help" | "?", "":
                say(*reports.commands())
            case "look" | "t", "":
                self._look()
            case "log" | "l", "":
                self._tell(self._view.events[-RECENT_EVENTS:] if self._view else ())
            case "rules", game:
                self._rules(game.lower())
            case "hint" | "h", "":
                say(_("A hint comes when it is your turn."))
            case "back" | "b", "":
                self._console.repeat()
            case "say" | "c", text if len(text) > CHAT_CHARS:
                say(_("Say it in at most {most} characters.", most=CHAT_CHARS))
            case "say" | "c", text if text:
                send(Say(text))
            case "mute", name if name:
                self._muted.add(fold(name))
                say(_("{name} is muted.", name=name))
            case "unmute", name if name:
                self._muted.discard(fold(name))
                say(_("{name} is no longer muted.", name=name))
            case "quit" | "q" | "exit", "":
                self._quit()
            case "resign", "" if self._playing:
                self._converse(self._resign)
            case "resign", "":
                say(_("You are not playing a match."))
            case "leave" | "bot" | "start" | "remove", _ if self._table is None:
                say(_("You are not at a table."))
            case "leave", "":
                self._converse(None)
                send(Leave())
            case "bot", "":
                send(AddBot())
            case "start", "":
                send(Start())
            case "remove", name if name:
                send(Remove(name))
            case _:
                return False
        return True

    def _look(self) -> None:
        if (view := self._view) is not None and not view.winners:
            self._console.say(*game_text(view.game.name).survey(view))
        elif self._table is not None:
            self._console.say(*reports.table_survey(self._table))
        else:
            self._console.say(*self._lobby.survey())

    def _rules(self, asked: str) -> None:
        name = asked or (self._table.game if self._table else "")
        if self._view is not None and self._view.game.name == name:
            self._console.say(*reports.rules(self._view.game))
        elif game := GAMES.get(name):
            options = self._table.options if self._table and self._table.game == name else {}
            self._console.say(*reports.rules(game(builtin_deck(name), options, game.usual_seats)))
        else:
            choices = ", ".join(f"rules {name}" for name in GAMES)
            self._console.say(_("Which game? Type one of: {choices}.", choices=choices))
