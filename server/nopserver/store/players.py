"""The stored players and their devices. They are read once, when the server starts."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from nopserver.store.journal import Journal


@dataclass(eq=False, slots=True)
class Device:
    """One CURVE key: a laptop, an SSH key or a browser. `seen` is when it last said hello."""

    key: str
    player: str
    label: str = ""
    seen: int = 0
    code: str = ""
    """A hash of the lasting code that a door has given its guest."""


@dataclass(eq=False, slots=True)
class KnownPlayer:
    """A player, here or not. `key` is their id everywhere: most often their first device's key."""

    key: str
    name: str
    number: int = 0
    """Their place among the stored players of that name, from 1. A visitor, not stored, has 0."""
    name_fixed: bool = False
    """They were renamed or have linked a device, so the name in a hello no longer counts."""
    devices: dict[str, Device] = field(default_factory=dict)


class PlayerRows:
    """Reads and journals the tables `players`, `devices` and `merged_players`."""

    def __init__(self, journal: Journal) -> None:
        self._db, self._write = journal.db, journal.write

    def players(self) -> Iterator[KnownPlayer]:
        query = "SELECT key, name, number, name_fixed FROM players ORDER BY number"
        for key, name, number, name_fixed in self._db.execute(query):
            yield KnownPlayer(key, name, number, bool(name_fixed))

    def devices(self) -> Iterator[Device]:
        for row in self._db.execute("SELECT * FROM devices ORDER BY seen"):
            yield Device(*row)

    def merged(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT key, player FROM merged_players"))

    def save(self, player: KnownPlayer) -> None:
        row = player.key, player.name, player.number, player.name_fixed
        self._write("INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?)", *row)

    def save_device(self, device: Device) -> None:
        row = device.key, device.player, device.label, device.seen, device.code
        self._write("INSERT OR REPLACE INTO devices VALUES (?, ?, ?, ?, ?)", *row)

    def delete_device(self, key: str) -> None:
        self._write("DELETE FROM devices WHERE key = ?", key)

    def merge(self, old: str, new: str) -> None:
        """The history of `old` becomes that of `new`. A match that both played is listed once."""
        self._write("DELETE FROM players WHERE key = ?", old)
        self._write("INSERT OR REPLACE INTO merged_players VALUES (?, ?)", old, new)
        self._write("UPDATE OR REPLACE seats SET key = ? WHERE key = ?", new, old)
