"""A table before its match: what it waits for, what can be done, and how friends get there."""

import ipaddress
import shlex
from functools import partial

from nopclient.games.interface import Prompt
from nopclient.i18n import _, ngettext
from nopclient.model.controls import Action
from nopclient.model.state import VisitState
from nopclient.model.text.tables import tally_line, who_watches
from nopclient.model.tournaments.addon import TournamentsAddon
from nopcore.protocol import DEFAULT_PORT
from nopcore.protocol.replies import SeatInfo, TableInfo
from nopcore.protocol.requests import AddBot, Leave, Rematch, Remove, Start


class WaitingModel:
    """The screen of a table whose match has not begun."""

    def __init__(self, state: VisitState, table: TableInfo) -> None:
        self.state, self.table = state, table

    @property
    def hosting(self) -> bool:
        return self.table.phase == "waiting" and self.state.hosts

    @property
    def _host(self) -> str | None:
        return next((s.name for n, s in enumerate(self.table.seats) if n == self.table.host), None)

    def actions(self) -> dict[str, Action]:
        state, taken = self.state, len(self.table.seats)
        send, mine, room = state.send, state.my_seat, taken < self.table.size
        return {
            "ready": Action(_("Ready"), partial(send, Rematch()), bool(mine and not mine.ready)),
            "sit": Action(_("Take a seat"), state.sit, state.could_sit),
            "start": Action(_("Start"), partial(send, Start()), self.hosting and taken > 1),
            "bot": Action(_("Add a bot"), partial(send, AddBot()), self.hosting and room),
            "leave": Action(_("Leave"), partial(send, Leave())),
        }

    def removal(self, name: str) -> Action:
        """The host's way to remove a player, also during a deal that they are holding up."""
        offered = self.state.hosts and self.table.phase != "playing" and name != self.state.me
        return Action(_("Remove"), partial(self.state.send, Remove(name)), offered)

    def status(self) -> Prompt:
        table, mine = self.table, self.state.my_seat
        free = table.size - len(table.seats)
        if slow := [seat.name for n, seat in enumerate(table.seats) if n in table.holding_up]:
            text = _("The shuffle is waiting for {names}.", names=", ".join(slow))
            return Prompt(text, cue="remove" if self.state.hosts else "")
        if table.phase != "waiting":
            return Prompt(_("Shuffling…"))
        if mine is not None and not mine.ready:
            return Prompt(_("Another match?"), cue="ready")
        if late := [seat.name for seat in table.seats if not seat.ready or seat.away]:
            return Prompt(_("Waiting for {names}.", names=", ".join(late)))
        if free and self.hosting and len(table.seats) > 1:
            text = ngettext("{n} seat is free.", "{n} seats are free.", free)
            return Prompt(text, cue="start-or-bot")
        if free:
            text = ngettext("Waiting for {n} more player.", "Waiting for {n} more players.", free)
            return Prompt(text, cue="bot" if self.hosting else "")
        if self.hosting:
            return Prompt(_("Everyone is here."), cue="start")
        return Prompt(_("Everyone is here. The host starts the match."))

    def company(self) -> list[str]:
        """The evening's tally, and who is watching."""
        lines = tally_line(self.table), who_watches(self.table.spectators, self.table.watchers)
        return [line for line in lines if line]

    def tags(self, seat: SeatInfo) -> list[str]:
        tags = {
            _("you"): seat.name == self.state.me,
            _("host"): seat.name == self._host,
            _("away"): seat.away,
            _("not ready"): not seat.ready,
        }
        return [tag for tag, holds in tags.items() if holds]

    def invitation(self) -> tuple[str, str]:
        """How friends get here: in a sentence, and as a command if there is one to show."""
        table, address = self.table, self.state.address
        if self.state.solo:
            return "", ""
        if table.tournament:
            return self.state.addon(TournamentsAddon).about_table(table.tournament), ""
        text, flag = _("Friends find this table in the lobby."), f"--table {_quote(table.name)}"
        if table.code:
            text = _("The join code is {code}. Friends enter it in the lobby.", code=table.code)
            flag = f"--code {shlex.quote(table.code)}"
        if self.state.phone_link():
            text += " " + _("With a phone, they scan the table's QR code.")
        if self.state.guest:
            return text, ""
        local = _is_local(address.host)
        how = _("On this machine, they can also type:") if local else _("They can also type:")
        host = shlex.quote(str(address).removesuffix(f":{DEFAULT_PORT}"))
        return f"{text} {how}", f"nopclient connect {host} {flag}"


def _quote(name: str) -> str:
    """Quote a name for a shell. `shlex.quote` alone makes a tangle of "Anna's table"."""
    return shlex.quote(name) if set(name) & set('"$`\\!') or "'" not in name else f'"{name}"'


def _is_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
