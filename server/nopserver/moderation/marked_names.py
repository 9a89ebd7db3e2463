"""The names of those who are admins, banned or muted."""

from dataclasses import dataclass

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.limits import NAME_CHARS
from nopcore.text import N_, clean, fold
from nopserver.players.directory import PlayerDirectory
from nopserver.store.player_marks import Mark, Marked, PlayerMarks

_NOBODY = {
    Mark.ADMIN: N_("No admin is called {name}."),
    Mark.BANNED: N_("Nobody called {name} is banned."),
    Mark.MUTED: N_("Nobody called {name} is muted."),
}


@dataclass(frozen=True)
class MarkedNames:
    """A mark keeps a name of its own, as the directory forgets a visitor who never played."""

    _marks: PlayerMarks
    _players: PlayerDirectory

    def listed(self, mark: Mark) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._label(one) for one in self._marks.all(mark)))

    def find(self, mark: Mark, typed: str) -> list[Marked]:
        """All who are listed under that name, or else who go by it. Raises `NopError` if none."""
        name, marked = clean(typed), self._marks.all(mark)
        for name_of in (self._label, self._name):
            if found := [one for one in marked if fold(name_of(one)) == fold(name)]:
                return [one._replace(name=self._label(one)) for one in found]
        raise NopError(_NOBODY[mark], code=ErrorCode.PLAYER, name=name[: 2 * NAME_CHARS])

    def _label(self, one: Marked) -> str:
        return self._players.label(one.key) or one.name

    def _name(self, one: Marked) -> str:
        return (self._players.get(one.key) or one).name
