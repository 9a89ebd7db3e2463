"""What only the host may ask: about finished matches, backups and the log of acts."""

from collections.abc import Callable
from dataclasses import dataclass

from nopcore.protocol import admin as asks
from nopcore.protocol.replies import History, PastMatch
from nopcore.text import N_, clean
from nopserver.delivery.committer import Committer
from nopserver.delivery.roster import Connection
from nopserver.moderation.acts import Acts
from nopserver.store.archive import Archive


@dataclass(frozen=True)
class HostCommands:
    """The handlers of those requests. Each that reads the database commits first."""

    _archive: Archive
    _void: Callable[[int], PastMatch]
    _tournament_round: Callable[[int], tuple[str, int] | None]
    _acts: Acts
    _committer: Committer

    def matches(self, host: Connection, ask: asks.AskMatches) -> None:
        self._committer.flush()
        self._committer.answer(host, History(self._archive.every_match(ask.before)))

    def void(self, host: Connection, void: asks.VoidMatch) -> None:
        match = self._void(void.match)
        values: dict[str, object] = {"match": match.match, "players": ", ".join(match.players)}
        sentence = N_("Match {match} of {players} is void, and counts for no rating.")
        if counted := self._tournament_round(match.match):
            values["name"], values["round"] = counted
            sentence = N_(
                "Match {match} of {players} is void for the ratings. It still counts in round"
                " {round} of {name}: change that with `nopadmin tournament result` or `replay`."
            )
        self._acts.done(host, sentence, **values)

    def note_backup(self, host: Connection, note: asks.NoteBackup) -> None:
        self._acts.done(host, N_("A backup is in {folder}."), folder=clean(note.folder))

    def acts(self, host: Connection, ask: asks.AskActs) -> None:
        self._committer.flush()
        self._committer.answer(host, asks.ActLog(self._acts.latest(ask.count)))
