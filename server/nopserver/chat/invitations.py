"""Invitations to a table, from someone who sits there to someone who is elsewhere."""

from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import TypeVar

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.chat import AnswerInvitation, Chat, Invitation, InvitationEnded, Invite
from nopcore.protocol.features import Feature
from nopcore.text import N_
from nopserver.chat.presence import Presences
from nopserver.chat.server_lines import ServerLines, server_line
from nopserver.chat.speech import unmuted_player
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Player, Roster
from nopserver.delivery.timers import StartTimer
from nopserver.store.player_marks import PlayerMarks
from nopserver.table.table import Table, Whereabouts

K = TypeVar("K")

STANDS_SECONDS = 120
"""Also how long it is until the same player can invite the same one again, after a no."""
MOST_SENT, MOST_RECEIVED = 10, 3


@dataclass(eq=False, slots=True)
class _Sent:
    """An invitation whose time is not over. It is `open` while its guest is shown it."""

    notice: Invitation
    inviter: Player
    guest: Player
    table: Table
    open: bool = True


@dataclass(eq=False)
class Invitations:
    """The handlers of `Invite` and its answer. An invitation ends once its words are untrue."""

    _roster: Roster
    _presences: Presences
    _whereabouts: Whereabouts
    _marks: PlayerMarks
    _lines: ServerLines
    _outbox: Outbox
    _later: StartTimer

    def __post_init__(self) -> None:
        self._numbers = count(1)
        self._by_inviter: dict[str, list[_Sent]] = {}
        self._by_guest: dict[str, list[_Sent]] = {}
        self._by_table: dict[Table, list[_Sent]] = {}
        """The last two hold only the open ones."""

    def invite(self, connection: Connection, invite: Invite) -> None:
        inviter, table = unmuted_player(connection, self._marks), self._whereabouts.get(connection)
        if table is None or table.seating.seat_at(connection) is None:
            raise NopError(N_("Sit at a table first, and then invite them."), code=ErrorCode.SEAT)
        guest = self._presences.other_than(inviter, invite.name)
        self._check(inviter, guest, table)
        settings, watch = table.settings, not (table.has_room or table.seating.seat_of(guest))
        about = table.name, settings.kind.name, settings.code, watch
        sent = _Sent(Invitation(next(self._numbers), inviter.name, *about), inviter, guest, table)
        self._by_inviter.setdefault(inviter.key, []).append(sent)
        self._by_guest.setdefault(guest.key, []).append(sent)
        self._by_table.setdefault(table, []).append(sent)
        self._later(STANDS_SECONDS, partial(self._expire, sent))
        for window in guest.connections:
            new = Feature.CHAT in window.features
            self._outbox.send(window, sent.notice if new else self._as_chat(sent, window))
        self._tell_inviter(sent, N_("You have invited {name}."))

    def answer(self, connection: Connection, answer: AnswerInvitation) -> None:
        """An answer to one that has just ended is no fault, and changes nothing."""
        for sent in self._by_guest.get(connection.key, ()):
            if sent.notice.number == answer.invitation:
                if answer.accept:
                    self._drop(sent)
                    self._tell_inviter(sent, N_("{name} is coming."))
                else:
                    self._close(sent)
                    self._tell_inviter(sent, N_("{name} has declined your invitation."))
                return

    def arrived(self, connection: Connection) -> None:
        """For a phone that was asleep, or a client that lost its connection."""
        if Feature.CHAT in connection.features:
            for sent in self._by_guest.get(connection.key, ()):
                self._outbox.send(connection, sent.notice)

    def table_changed(self, table: Table) -> None:
        for sent in list(self._by_table.get(table, ())):
            fits = sent.notice.watch or table.has_room or table.seating.seat_of(sent.guest)
            if self._is_at(sent.guest, table):
                self._drop(sent)
            elif not fits or table.seating.seat_of(sent.inviter) is None:
                self._close(sent)

    def withdraw_all(self, inviter: str) -> None:
        for sent in self._by_inviter.get(inviter, ()):
            self._close(sent)

    def _check(self, inviter: Player, guest: Player, table: Table) -> None:
        earlier = self._by_inviter.get(inviter.key, ())
        if self._is_at(guest, table):
            problem, code = N_("{name} is already at this table."), ErrorCode.SEAT
        elif not table.seating.admits(guest):
            problem, code = N_("{name} was removed from this table."), ErrorCode.SEAT
        elif any(sent.guest.key == guest.key for sent in earlier):
            problem, code = N_("You have just invited {name}. Wait a little."), ErrorCode.RATE
        elif len(earlier) >= MOST_SENT:
            problem, code = N_("You have invited many people. Wait a little."), ErrorCode.RATE
        elif len(self._by_guest.get(guest.key, ())) >= MOST_RECEIVED:
            problem, code = N_("{name} has other invitations to answer first."), ErrorCode.RATE
        else:
            return
        raise NopError(problem, code=code, name=guest.name)

    def _is_at(self, player: Player, table: Table) -> bool:
        # By key, as someone who left and came back is another `Player`.
        return any(self._whereabouts.get(one) is table for one in self._roster.windows(player.key))

    def _as_chat(self, sent: _Sent, window: Connection) -> Chat:
        """It is in the inviter's name, so that muting them hides it."""
        notice = sent.notice
        what = "watch" if notice.watch else "play"
        text = f"(only to you) Come and {what} {sent.table.settings.kind.title} at '{notice.table}'"
        text += f", with the join code {notice.code}." if notice.code else "."
        return Chat(notice.name, text, window in self._whereabouts, to=sent.guest.name)

    def _tell_inviter(self, sent: _Sent, template: str) -> None:
        line = server_line(template, name=sent.guest.name)
        self._lines.tell(self._roster.windows(sent.inviter.key), line)

    def _expire(self, sent: _Sent) -> None:
        if sent.open:
            self._tell_inviter(sent, N_("{name} has not answered your invitation."))
        self._drop(sent)

    def _close(self, sent: _Sent) -> None:
        if not sent.open:
            return
        sent.open = False
        _unlist(self._by_guest, sent.guest.key, sent)
        _unlist(self._by_table, sent.table, sent)
        windows = self._roster.windows(sent.guest.key)
        told = [one for one in windows if Feature.CHAT in one.features]
        self._outbox.send_all(told, InvitationEnded(sent.notice.number))

    def _drop(self, sent: _Sent) -> None:
        self._close(sent)
        _unlist(self._by_inviter, sent.inviter.key, sent)


def _unlist(index: dict[K, list[_Sent]], key: K, sent: _Sent) -> None:
    if others := [one for one in index.pop(key, ()) if one is not sent]:
        index[key] = others
