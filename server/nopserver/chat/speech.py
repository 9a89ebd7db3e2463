"""Lines of chat: said aloud, said to one player, and repeated for those who come late."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import count
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.chat import PRIVATE_COMMAND, Chat, RecentChat, SayTo, chat_text
from nopcore.protocol.features import Feature
from nopcore.protocol.limits import NAME_CHARS
from nopcore.protocol.requests import Say
from nopcore.text import N_
from nopserver.chat.once import OncePerWindow
from nopserver.chat.presence import Presences
from nopserver.chat.recent import RecentLines
from nopserver.clock import Clock
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Player
from nopserver.store.player_marks import Mark, PlayerMarks
from nopserver.table.table import Table, Whereabouts


def unmuted_player(connection: Connection, marks: PlayerMarks) -> Player:
    player = connection.require_player()
    if marks.has(Mark.MUTED, player.key):
        raise NopError(N_("An admin has muted you. You can still play."), code=ErrorCode.MUTED)
    return player


@dataclass(eq=False)
class Speech:
    """The handlers of `Say` and `SayTo`. A 1.0.0 client gets what it cannot mark in brackets."""

    _in_lobby: Collection[Connection]
    _whereabouts: Whereabouts
    _presences: Presences
    _recent: RecentLines
    _marks: PlayerMarks
    _outbox: Outbox
    _clock: Clock

    def __post_init__(self) -> None:
        # From the time, so that a restarted server repeats no number that a client has seen.
        self._numbers = count(int(self._clock.wall_time() * 1e6))
        self._once = OncePerWindow()
        self._table_numbers = WeakKeyDictionary[Table, int]()

    def say(self, connection: Connection, say: Say) -> None:
        """It is heard by those at the speaker's table, or else by those in the lobby."""
        speaker, text = unmuted_player(connection, self._marks), chat_text(say.text)
        word, _space, rest = text.partition(" ")
        if word.lower() == PRIVATE_COMMAND:
            self.say_to(connection, self._addressed(rest))
            return
        table = self._whereabouts.get(connection)
        line = Chat(speaker.name, text, table is not None, next(self._numbers))
        hearers = table.seating.audience if table else dict.fromkeys([*self._in_lobby, connection])
        self._outbox.send_all(hearers, line)
        self._recent.add(table, speaker.key, replace(line, earlier=True))

    def say_to(self, connection: Connection, say: SayTo) -> None:
        speaker, text = unmuted_player(connection, self._marks), chat_text(say.text)
        hearer = self._presences.other_than(speaker, say.name)
        for window in (*hearer.connections, *speaker.connections):
            shown = text
            if Feature.CHAT not in window.features:
                reply = f"; answer with {PRIVATE_COMMAND} {speaker.name} TEXT"
                shown = f"(only to {hearer.name}{reply if window.player is hearer else ''}) {text}"
            at_table = window in self._whereabouts
            self._outbox.send(window, Chat(speaker.name, shown, at_table, to=hearer.name))

    def arrived(self, connection: Connection) -> None:
        """A 1.0.0 client cannot leave out a line that it has, so it is told once in each place."""
        table = self._whereabouts.get(connection)
        lines = self._recent.at(table)
        if Feature.CHAT in connection.features:
            if lines:
                self._outbox.send(connection, RecentChat(tuple(lines)))
        elif connection.window and self._once.is_new(connection, self._number_of(table)):
            for line in lines:
                self._outbox.send(connection, replace(line, text=f"(earlier) {line.text}"))

    def _number_of(self, table: Table | None) -> int:
        """A later table may have the same name, and even the same `id`."""
        return self._table_numbers.setdefault(table, next(self._numbers)) if table else 0

    def _addressed(self, typed: str) -> SayTo:
        """A name may have spaces, so it is the longest opening that is someone's."""
        words = typed.split()
        for size in range(min(len(words), NAME_CHARS // 2), 0, -1):
            opening = " ".join(words[:size])
            for name in (opening, opening.rstrip(":,")):
                if self._presences.online_as(name) and words[size:]:
                    return SayTo(name, " ".join(words[size:]))
                if self._presences.online_as(name):
                    raise _how_to_address()
        if len(words) < 2:
            raise _how_to_address()
        return SayTo(words[0], " ".join(words[1:]))


def _how_to_address() -> NopError:
    return NopError(N_("Write /msg NAME TEXT."), code=ErrorCode.MALFORMED)
