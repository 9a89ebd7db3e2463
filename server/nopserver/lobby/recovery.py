"""Coming back: the journal's matches after a restart, and a client after a lost connection."""

from functools import cache

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.replies import Refused, Seated, Unseated
from nopcore.protocol.requests import Resume
from nopcore.text import N_
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection
from nopserver.lobby.lobby import Lobby
from nopserver.lobby.table_directory import TableDirectory
from nopserver.log import log, log_bug
from nopserver.store.journal import Journal
from nopserver.store.rows import MatchStatus, UnfinishedMatch
from nopserver.table import unseat_reasons
from nopserver.table.settings import LoadedDeck, TableSettings


class Recovery:
    """Gives each stored match a table again, and takes a returning client to its match's table.

    That table is found by number. Its name and its code may be another table's by now.
    """

    def __init__(
        self, journal: Journal, tables: TableDirectory, lobby: Lobby, outbox: Outbox
    ) -> None:
        self._journal, self._archive = journal, journal.archive
        self._tables, self._lobby, self._outbox = tables, lobby, outbox

    def restore_matches(self) -> None:
        load = cache(lambda digest, name: LoadedDeck(self._archive.deck(digest, name)))
        for match in self._archive.running():
            try:
                stored = self._archive.unfinished(match)
                terms = stored.opening.terms
                self._restore(stored, load(terms.deck, terms.options["deck"]))
            except Exception as error:
                log_bug(f"Match {match} could not be restored and was set aside", error)
                self._journal.abandon(match, MatchStatus.SET_ASIDE)

    def resume(self, connection: Connection, resume: Resume) -> None:
        """Whatever stands in the way is told as the reason of an `Unseated`."""
        self._lobby.get_up(connection)
        try:
            self._resume(connection, resume)
        except NopError as error:
            self._outbox.send(connection, Unseated(Refused.of(error)))

    def _restore(self, stored: UnfinishedMatch, loaded: LoadedDeck) -> None:
        terms, code = stored.opening.terms, stored.opening.code
        settings = TableSettings(terms.table, loaded, terms.options, len(terms.seats), True, code)
        table = self._tables.open(settings)
        try:
            table.restore(stored)
        except Exception:
            table.close(unseat_reasons.closed())
            raise

    def _resume(self, connection: Connection, resume: Resume) -> None:
        player = connection.require_player()
        stored = self._archive.find(resume.match, player.key)
        table = self._tables.by_first_match.get(stored.opening.table_number) if stored else None
        # A spectator has the code that the match began with, or the one that its table has now.
        has_code = table is not None and table.settings.code == resume.code
        if not stored or not (
            stored.played
            or (resume.watch and (has_code or stored.opening.code in ("", resume.code)))
        ):
            raise NopError(N_("The server has no such match of yours."), code=ErrorCode.NOT_BEGUN)
        finished = stored.status is MatchStatus.FINISHED
        if not finished and stored.status is not MatchStatus.RUNNING:
            raise unseat_reasons.abandoned(stored.status)
        if finished:
            result = self._archive.result(resume.match)
            self._outbox.send(connection, Seated(self._archive.deck_of(stored.opening.terms)))
            self._outbox.send_packed(connection, result)
        if table is None:
            raise unseat_reasons.closed()
        seat = table.seating.seat_of(player)
        # A spectator may have been given a seat, and lost the connection before hearing of it.
        if resume.watch and not (seat and seat.away and table.live and table.live.took(player.key)):
            seat = None
        if seat is not None and seat.connection is not None:
            raise unseat_reasons.taken_over()
        if seat is not None:
            log.info("%s is back at '%s'", player.name, table.name)
            table.enter(connection, seat)
        elif resume.watch or not finished:
            self._lobby.watch(connection, table)
        elif (last := table.results.latest) and last.transcript.terms.match == resume.match:
            self._lobby.sit(connection, table, ready=False)
        else:
            raise unseat_reasons.closed()
