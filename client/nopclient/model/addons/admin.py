"""What a player with the admin's role can do, under More."""

from collections.abc import Callable, Iterable
from functools import partial

from nopclient.connection.events import ClientEvent, Online
from nopclient.games.interface import Prompt
from nopclient.i18n import _, word_notice
from nopclient.model.addon import Addon
from nopclient.model.addons.people import name_in, people_grid, where
from nopclient.model.panel import Button, Heading, Panel, Part, TextField
from nopclient.model.state import VisitState
from nopcore.protocol import admin as asks
from nopcore.protocol.chat import chat_text
from nopcore.protocol.limits import CHAT_CHARS, NAME_CHARS
from nopcore.protocol.names import player_name
from nopcore.protocol.requests import Command


class AdminAddon(Addon):
    """Follows the player's role, and shows what the server says of each act."""

    def __init__(self, state: VisitState) -> None:
        self._state = state

    def hear(self, event: ClientEvent) -> None:
        state = self._state
        match event:
            case Online():
                state.admin = state.welcome.admin
            case asks.RoleChanged(admin):
                state.admin = admin
                granted = _("You are now an admin. The admin's tools are under More.")
                state.chat.note(granted if admin else _("You are no longer an admin."))
            case asks.Done():
                state.chat.note(word_notice(event))

    def menu(self) -> Iterable[Button]:
        state = self._state
        if state.admin:
            about = _("Announce, mute, kick or ban.")
            yield Button("admin", _("Admin"), lambda: state.panels.open(AdminPanel(state)), about)


class AdminPanel(Panel):
    """Who is online, banned or muted. It asks again after each act."""

    def __init__(self, state: VisitState) -> None:
        self._state, self.waiting = state, True
        self._who, self._done = asks.Who((), 0, (), (), ()), ""
        state.send(asks.AskWho())

    def title(self) -> str:
        return _("Admin")

    def hear(self, event: ClientEvent) -> None:
        if isinstance(event, asks.Who):
            self._who, self.waiting = event, False
        elif isinstance(event, asks.Done):
            self._done = word_notice(event)
            self._state.send(asks.AskWho())

    def parts(self) -> Iterable[Part]:
        state, who = self._state, self._who
        if not state.admin:
            yield Prompt(_("You are no longer an admin."))
            return
        yield Prompt(self._done, "good")
        label = _("A line that everyone sees, wherever they are.")
        yield TextField("announce", label, _("Announce"), self._announce, most_chars=CHAT_CHARS)
        grid = people_grid(who.players, state.me, self._choose)
        yield Heading(_("Online: {count}", count=who.online))
        yield grid if grid.rows else Prompt(_("Nobody else is here."), "quiet")
        label, verb = _("The name of someone who is not listed."), _("Look up")
        yield TextField("name", label, verb, self._choose, most_chars=2 * NAME_CHARS)
        if who.banned or who.muted:
            yield Heading(_("Banned or muted"))
        for name in who.banned:
            unban = partial(self._act, asks.Unban(name))
            yield Button(f"unban {name}", _("Unban {name}", name=name), unban)
        for name in who.muted:
            unmute = partial(self._act, asks.Unmute(name))
            yield Button(f"unmute {name}", _("Unmute {name}", name=name), unmute)

    def _act(self, request: Command) -> None:
        self.waiting = True
        self._state.send(request)

    def _announce(self, typed: str) -> None:
        self._state.send(asks.Announce(chat_text(typed)))
        self._state.panels.close_panels()

    def _choose(self, name: str) -> None:
        self._state.panels.open(ModerationPanel(self._state, name_in(name), self._who, self._act))


class ModerationPanel(Panel):
    """The acts on one player. Each leads back to the list, which says what came of it."""

    def __init__(
        self, state: VisitState, name: str, who: asks.Who, act: Callable[[Command], None]
    ) -> None:
        self._state, self._name, self._who, self._act = state, name, who, act

    def title(self) -> str:
        return self._name

    def parts(self) -> Iterable[Part]:
        name, who = self._name, self._who
        here = next((one for one in who.players if one.name == name), None)
        yield Prompt(f"{name}: {where(here)}" if here else "", "quiet")
        if name in who.admins:
            yield Prompt(_("Only the host can do that to an admin."))
            return
        if name in who.muted:
            yield Button("unmute", _("Let them chat"), partial(self._do, asks.Unmute(name)))
        else:
            about = _("They can play, but not chat or invite.")
            yield Button("mute", _("Mute for everyone"), partial(self._do, asks.Mute(name)), about)
        yield self._grave("kick", _("Kick"), _("They leave now, and may come in again."), asks.Kick)
        yield self._grave("ban", _("Ban"), _("They leave now, and are kept out."), asks.Ban)
        yield self._grave(
            "ban-address",
            _("Ban with their address"),
            _("Also keeps out any other name from their phone or computer."),
            partial(asks.Ban, address=True),
        )
        label = _("A new name for {name}.", name=name)
        yield TextField("rename", label, _("Rename"), self._rename, most_chars=NAME_CHARS)

    def _grave(self, key: str, verb: str, about: str, request: Callable[[str], Command]) -> Button:
        act, title = partial(self._do, request(self._name)), f"{verb}: {self._name}"
        return Button(
            key, verb, partial(self._state.panels.confirm, title, about, verb, act), about
        )

    def _rename(self, typed: str) -> None:
        self._do(asks.RenamePlayer(self._name, player_name(typed)))

    def _do(self, request: Command) -> None:
        self._act(request)
        self._state.panels.close()
