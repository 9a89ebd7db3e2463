"""Every table, and the ways to one: creating, joining, watching and coming back."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import count

from nopcore.errors import ErrorCode, NopError
from nopcore.games import find_game
from nopcore.games.deck import Deck
from nopcore.protocol import limits
from nopcore.protocol.names import table_name
from nopcore.protocol.replies import Refused, Seated, Unseated
from nopcore.protocol.requests import Join, Resume, Setup
from nopcore.text import N_, clean, fold
from nopserver.delivery.players import Connection, Player
from nopserver.lobby.feed import LobbyFeed
from nopserver.log import log, log_bug
from nopserver.store.rows import MatchStatus, UnfinishedMatch
from nopserver.table import unseat_reasons
from nopserver.table.context import Context
from nopserver.table.live_match import LiveMatch
from nopserver.table.settings import LoadedDeck, OfferedDecks, TableSettings
from nopserver.table.table import Table

CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
"""With no I, O, 0 or 1, which are misread."""
CODE_LENGTH = 6


class Lobby:
    def __init__(self, context: Context, decks: Sequence[Deck]) -> None:
        self.tables: dict[str, Table] = {}
        self.setups = OfferedDecks(decks)
        self.feed = LobbyFeed(context)
        self._context = context
        self._by_code: dict[str, Table] = {}

    def browse(self, connection: Connection) -> None:
        if connection.table is not None:
            self.get_up(connection)
            self._context.post.send(connection, Unseated())
        self.feed.subscribe(connection)

    def get_up(self, connection: Connection, on_purpose: bool = True) -> None:
        self.feed.readers.pop(connection, None)
        if connection.table is not None:
            connection.table.leave(connection, on_purpose)

    def disconnect(self, connection: Connection) -> None:
        self.get_up(connection, on_purpose=False)
        self.feed.changed()

    def resync(self, connection: Connection) -> bool:
        """False if it is neither at a table nor in the lobby."""
        if connection.table is not None:
            connection.table.resync(connection)
        elif connection in self.feed.readers:
            self.feed.subscribe(connection)
        else:
            return False
        return True

    def create(
        self, connection: Connection, player: Player, typed: str, setup: Setup, code: str = ""
    ) -> None:
        """With a `code`, a private table that a restart lost is set up as it was."""
        name = table_name(typed) if typed else self._free_name(player.name)
        if fold(name) in self.tables:
            raise NopError(
                N_("There is already a table called {name}. Join it, or choose another name."),
                code=ErrorCode.TABLE,
                name=name,
            )
        settings = self.setups.settings_for(setup)
        self._check_allowance(player)
        if len(self.tables) >= self._context.limits.tables:
            raise NopError(N_("The server has no room for another table."), code=ErrorCode.LIMIT)
        self.get_up(connection)
        code = self._free_code(code) if settings.options["private"] else ""
        table = self._register(Table(self._context, name, settings, code, self._changed))
        seat = table.add_seat(player)
        for _ in range(setup.bots):
            table.add_seat(None)
        log.info("%s created and joined '%s'", player.name, name)
        table.enter(connection, seat)

    def join(self, connection: Connection, player: Player, join: Join) -> None:
        code, name = re.sub(r"[\s-]", "", join.code).upper(), clean(join.table)
        table = self._by_code.get(code) or self.tables.get(fold(name))
        if table is None:
            if join.setup is None or join.watch or not name:
                raise NopError(
                    N_("There is no table called {name}. Check the name, or create it.")
                    if name
                    else N_("No table has that code. Ask its host again."),
                    code=ErrorCode.TABLE,
                    name=name[: limits.TABLE_NAME_CHARS],
                )
            self.create(connection, player, name, join.setup, code)
        elif table.code not in ("", code) and table.seat_of(player) is None:
            raise NopError(
                N_("That table is private. Ask its host for the code."), code=ErrorCode.PRIVATE
            )
        elif join.watch:
            self._watch(connection, player, table)
        else:
            self._sit(connection, player, table)

    def quick_play(self, connection: Connection, player: Player, game: str) -> None:
        kind = find_game(game)
        for table in self.feed.open:
            attended = any(seat.connection and seat.ready for seat in table.seats)
            if table.settings.loaded.kind is kind and attended and table.admits(player):
                self._sit(connection, player, table)
                return
        self.create(connection, player, "", Setup(game))

    def resume(self, connection: Connection, player: Player, resume: Resume) -> None:
        """Whatever stands in the way is told as the reason of an `Unseated`."""
        self.get_up(connection)
        try:
            self._resume(connection, player, resume)
        except NopError as error:
            self._context.post.send(connection, Unseated(Refused.of(error)))

    def restore(self) -> None:
        journal = self._context.journal
        loaded = cache(lambda digest, name: LoadedDeck(journal.archive.deck(digest, name)))
        for match in journal.archive.running():
            try:
                stored = journal.archive.unfinished(match)
                terms = stored.opening.terms
                self._restore(stored, loaded(terms.deck, terms.options["deck"]))
            except Exception as error:
                log_bug(f"Match {match} could not be restored and was set aside", error)
                journal.abandon(match, MatchStatus.SET_ASIDE)

    def _restore(self, stored: UnfinishedMatch, loaded: LoadedDeck) -> None:
        opening, terms = stored.opening, stored.opening.terms
        if terms.rules != loaded.kind.version or terms.deck != loaded.deck.digest:
            raise LookupError
        settings = TableSettings(loaded, terms.options, len(terms.seats), auto=True)
        table = Table(
            self._context, self._free_name(terms.table), settings, opening.code, self._changed
        )
        table.running = LiveMatch(table, opening)
        table.running.replay(stored.moves, stored.resigned)
        self._register(table)
        for number, (party, key) in enumerate(zip(terms.seats, opening.keys, strict=True)):
            seat = table.add_seat(self._context.roster.recall(key, party.name) if key else None)
            seat.name = party.name
            if number in stored.resigned:
                table.mark_resigned(seat)
        table.carry_on()

    def _resume(self, connection: Connection, player: Player, resume: Resume) -> None:
        post = self._context.post
        stored = self._context.journal.archive.find(resume.match, player.key)
        if not stored or not (stored.played or (resume.watch and stored.code in ("", resume.code))):
            raise NopError(N_("The server has no such match of yours."), code=ErrorCode.NOT_BEGUN)
        if stored.status in (MatchStatus.EXPIRED, MatchStatus.SET_ASIDE):
            raise unseat_reasons.abandoned(stored.status)
        if stored.result is not None:
            post.send(connection, Seated(self._context.journal.archive.deck_of(stored.terms)))
            post.send(connection, stored.result)
        table = self.tables.get(fold(stored.terms.table))
        if table is None or table.code != stored.code:
            raise unseat_reasons.closed()
        seat = None if resume.watch else table.seat_of(player)
        if seat is not None and seat.connection is not None:
            raise unseat_reasons.taken_over()
        if seat is not None:
            log.info("%s is back at '%s'", player.name, table.name)
            table.enter(connection, seat)
        elif resume.watch or stored.result is None:
            self._watch(connection, player, table)
        elif table.result is not None and table.result.transcript.terms.match == resume.match:
            self._sit(connection, player, table, ready=False)
        else:
            raise unseat_reasons.closed()

    def _sit(
        self, connection: Connection, player: Player, table: Table, ready: bool = True
    ) -> None:
        seat = table.seat_of(player)
        if seat is None:
            if not table.admits(player):
                raise unseat_reasons.removed()
            if not table.has_room:
                raise NopError(
                    N_("The table {name} is full. Watch it, or choose another."),
                    code=ErrorCode.FULL,
                    name=table.name,
                )
            self._check_allowance(player)
            seat = table.add_seat(player)
        self._come_over(connection, table)
        seat.ready = ready
        log.info("%s joined '%s'", player.name, table.name)
        table.enter(connection, seat)

    def _watch(self, connection: Connection, player: Player, table: Table) -> None:
        if not table.admits(player):
            raise unseat_reasons.removed()
        if len(table.watchers) >= self._context.limits.watchers:
            raise NopError(N_("That table has no room for more spectators."), code=ErrorCode.LIMIT)
        if connection.table is table and connection.seat is not None:
            raise NopError(N_("You have a seat at that table."), code=ErrorCode.SEAT)
        self._come_over(connection, table)
        log.info("%s is watching '%s'", player.name, table.name)
        table.enter(connection, None)

    def _come_over(self, connection: Connection, table: Table) -> None:
        if connection.table is table:
            table.watchers.pop(connection, None)
        else:
            self.get_up(connection)

    def _check_allowance(self, player: Player) -> None:
        if len(player.tables) >= self._context.limits.tables_per_player:
            raise NopError(
                N_("You have a seat at {count} tables. Finish or resign one of those first."),
                code=ErrorCode.LIMIT,
                count=len(player.tables),
            )

    def _register(self, table: Table) -> Table:
        self.tables[fold(table.name)] = table
        if table.code:
            self._by_code[table.code] = table
        return table

    def _changed(self, table: Table) -> None:
        self.feed.list(table)
        if table.closed:
            self.tables.pop(fold(table.name), None)
            self._by_code.pop(table.code, None)

    def _free_name(self, wanted: str) -> str:
        names = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
        return next(name for name in names if fold(name) not in self.tables)

    def _free_code(self, code: str) -> str:
        while not re.fullmatch(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}", code) or code in self._by_code:
            drawn = self._context.random_bytes(CODE_LENGTH)
            code = "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in drawn)
        return code
