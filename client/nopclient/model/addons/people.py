"""Reaching someone who is elsewhere on the server: a private message, or an invitation."""

from collections.abc import Callable, Iterable
from functools import partial

from nopclient.connection.events import ClientEvent, Offline
from nopclient.games.interface import Prompt
from nopclient.i18n import _
from nopclient.model.addon import Addon, Offer
from nopclient.model.panel import Button, Grid, GridColumn, Panel, Part, Row, TextField
from nopclient.model.state import VisitState
from nopcore.errors import NopError
from nopcore.games import GAMES
from nopcore.protocol import chat
from nopcore.protocol.features import Feature
from nopcore.protocol.limits import CHAT_CHARS, NAME_CHARS
from nopcore.protocol.replies import Unseated
from nopcore.protocol.requests import Join, Leave
from nopcore.text import N_, clean, fold

INVITATIONS_KEPT = 10


def where(person: chat.Presence) -> str:
    """Where someone is, in a few words. The server does not name a private table."""
    places = {
        "waiting": _("waiting at {table}", table=person.table),
        "playing": _("playing at {table}", table=person.table),
        "watching": _("watching {table}", table=person.table),
    }
    if person.doing not in places:
        return _("in the lobby")
    return places[person.doing] if person.table else _("at a private table")


def name_in(typed: str) -> str:
    if not (name := clean(typed)):
        raise NopError(N_("Type a name."))
    return name[: 2 * NAME_CHARS]


def people_grid(people: Iterable[chat.Presence], me: str, choose: Callable[[str], None]) -> Grid:
    """Everyone else, by name. `choose` is given the name."""
    others = sorted((one for one in people if one.name != me), key=lambda one: fold(one.name))
    rows = [Row(f"@{o.name}", (o.name, where(o)), partial(choose, o.name)) for o in others]
    return Grid([GridColumn(""), GridColumn("")], rows)


class PeopleAddon(Addon):
    """Lists the others under More, and offers the invitations that stand."""

    def __init__(self, state: VisitState) -> None:
        self._state = state
        self._invitations: dict[int, chat.Invitation] = {}
        self._last_writer = ""
        """Who sent this player the latest private message."""
        self._next_table: Join | None = None
        """Where to go once the server has taken the player from this table."""

    def hear(self, event: ClientEvent) -> None:
        match event:
            case chat.Invitation() if len(self._invitations) < INVITATIONS_KEPT:
                self._invitations[event.number] = event
            case chat.InvitationEnded():
                self._invitations.pop(event.invitation, None)
            case chat.Chat(name, to=to) if to and name != self._state.me:
                self._last_writer = self._last_writer if self._state.chat.is_muted(name) else name
            case Offline():
                # The server sends again those that still stand.
                self._invitations.clear()
                self._next_table = None
            case Unseated() if self._next_table is not None:
                self._state.send(self._next_table)
                self._next_table = None

    def menu(self) -> Iterable[Button]:
        state = self._state
        if state.server_has(Feature.CHAT) and not state.solo:
            label = _("Message or invite someone") if state.my_seat else _("Message someone")
            yield Button("people", label, lambda: state.panels.open(PeoplePanel(state)))
        if name := self._last_writer:
            label = _("Answer {name} in private", name=name)
            yield Button("reply", label, lambda: state.panels.open(PersonPanel(state, name)))

    def offers(self) -> Iterable[Offer]:
        for one in self._invitations.values():
            if self._state.chat.is_muted(one.name) or one.game not in GAMES:
                continue
            text = N_("{name} invites you to play {game}.")
            if one.watch:
                text = N_("{name} invites you to watch {game}.")
            answers = [
                Button("go", _("Watch") if one.watch else _("Join"), partial(self._accept, one)),
                Button("no", _("No, thanks"), partial(self._answer, one, False)),
            ]
            sentence = _(text, name=one.name, game=GAMES[one.game].title)
            yield Offer(f"invitation {one.number}", sentence, answers)

    def _accept(self, invitation: chat.Invitation) -> None:
        state, go = self._state, partial(self._go, invitation)
        if state.session.view is not None and state.session.view.playing:
            question = _("Your seat here is kept, but a bot plays for you if you stay away.")
            state.panels.confirm(_("Leave the table?"), question, _("Leave"), go)
        else:
            go()

    def _go(self, invitation: chat.Invitation) -> None:
        if invitation.number not in self._invitations:
            raise NopError(N_("That invitation no longer stands."))
        self._answer(invitation, True)
        join = Join(invitation.table, invitation.code, invitation.watch)
        if self._state.table is None:
            self._state.send(join)
        else:
            self._next_table = join
            self._state.send(Leave())

    def _answer(self, invitation: chat.Invitation, accept: bool) -> None:
        self._invitations.pop(invitation.number, None)
        self._state.send(chat.AnswerInvitation(invitation.number, accept))


class PeoplePanel(Panel):
    """Who else is online, and where."""

    def __init__(self, state: VisitState) -> None:
        self._state, self._people, self.waiting = state, chat.People((), 0), True
        state.send(chat.AskPeople())

    def title(self) -> str:
        return _("Who is here")

    def hear(self, event: ClientEvent) -> None:
        if isinstance(event, chat.People):
            self._people, self.waiting = event, False

    def parts(self) -> Iterable[Part]:
        people = self._people
        grid = people_grid(people.players, self._state.me, self._choose)
        yield grid if grid.rows else Prompt(_("Nobody else is here."), "quiet")
        if people.online > len(people.players):
            label, verb = _("The name of someone who is not listed."), _("Look up")
            yield TextField("name", label, verb, self._choose, most_chars=NAME_CHARS)

    def _choose(self, name: str) -> None:
        self._state.panels.open(PersonPanel(self._state, name_in(name)))


class PersonPanel(Panel):
    """What can be sent to one player."""

    def __init__(self, state: VisitState, name: str) -> None:
        self._state, self._name = state, name
        self._sent = 0

    def hear(self, event: ClientEvent) -> None:
        if isinstance(event, chat.Chat) and event.to and event.name == self._state.me:
            self._sent, self.waiting = self._sent + 1, False

    def title(self) -> str:
        return self._name

    def parts(self) -> Iterable[Part]:
        table = self._state.table
        label = _("A message that only {name} sees.", name=self._name)
        yield Prompt(_("Sent. An answer will come in the chat.") if self._sent else "", "good")
        # A new id gives an empty field.
        field, verb = f"message {self._sent}", _("Send a message")
        yield TextField(field, label, verb, self._say, most_chars=CHAT_CHARS)
        if table is not None and self._state.my_seat:
            yield Button("invite", _("Invite to this table"), self._invite)

    def _say(self, typed: str) -> None:
        self._state.send(chat.SayTo(self._name, chat.chat_text(typed)))
        self.waiting = True

    def _invite(self) -> None:
        self._state.send(chat.Invite(self._name))
        self._state.panels.close_panels()
