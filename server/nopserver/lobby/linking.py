"""What players do about who they are: link a device, unlink one, and take another name."""

from collections.abc import Callable
from dataclasses import dataclass

from nopcore.errors import ErrorCode, NopError
from nopcore.link_codes import LINK_CODE_SECONDS
from nopcore.protocol import players as asks
from nopcore.protocol.features import Feature
from nopcore.text import N_, fold
from nopserver.chat.speech import unmuted_player
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Roster
from nopserver.latest import Latest
from nopserver.lobby.table_directory import TableDirectory
from nopserver.log import log
from nopserver.moderation.acts import Acts
from nopserver.players.codes import LinkCodes
from nopserver.players.directory import PlayerDirectory
from nopserver.store.archive import Archive
from nopserver.store.player_marks import PlayerMarks
from nopserver.store.players import Device, KnownPlayer
from nopserver.table import unseat_reasons
from nopserver.token_buckets import TokenBuckets

MOST_DEVICES = 20
CHANGES_PER_ADDRESS = 30, 10.0
"""Links and new names, which are stored for good: how many at once, and seconds for each more."""
WINDOWS_REMEMBERED = 1000


@dataclass(eq=False)
class Linker:
    """The handlers of those requests. Each checks all before it changes any.

    A connection is one player's for life. So one that changes player is closed, and its client
    connects again.
    """

    _players: PlayerDirectory
    _codes: LinkCodes
    _roster: Roster
    _tables: TableDirectory
    _archive: Archive
    _outbox: Outbox
    _acts: Acts
    _marks: PlayerMarks
    _now: Callable[[], float]

    def __post_init__(self) -> None:
        self._changes = TokenBuckets(*CHANGES_PER_ADDRESS, self._now)
        self._unlinked = Latest[tuple[str, str], str](WINDOWS_REMEMBERED)
        """The devices and windows that were open when they were unlinked, and from whom."""

    def list_devices(self, connection: Connection, _ask: object = None) -> None:
        player = self._own(connection)
        devices = tuple(
            asks.DeviceInfo(one.key, one.label, one.seen, one.key == connection.device)
            for one in sorted(player.devices.values(), key=lambda one: -one.seen)
        )
        self._outbox.send(connection, asks.Devices(self._players.label(player.key), devices))

    def give_code(self, connection: Connection, _ask: asks.AskLinkCode) -> None:
        code = self._codes.issue(connection.key)
        self._outbox.send(connection, asks.LinkCode(code, LINK_CODE_SECONDS))

    def give_code_for(self, host: Connection, ask: asks.AskCodeFor) -> None:
        """The name means its owner, though their new device may be here under it already."""
        key = self._players.labelled(ask.name).key
        self._acts.record(host, f"A code was made for {self._players.label(key)}.")
        self._outbox.send(host, asks.LinkCode(self._codes.issue(key), LINK_CODE_SECONDS))

    def rename(self, connection: Connection, ask: asks.Rename) -> None:
        """Not for someone who is muted, who could speak through their names."""
        key = unmuted_player(connection, self._marks).key
        self._require_allowance(connection)
        self._players.rename(key, ask.name)
        self._changes.take(connection.address)
        self.tell_devices(key)

    def link(self, connection: Connection, ask: asks.LinkDevice) -> None:
        """Also for a connection that is saying hello, which stays open. Nobody is told yet."""
        kept = self._codes.owner(ask.code, connection.address)
        old = self._players.get(connection.key)
        if old is kept:
            raise NopError(
                N_("That is this player's own code. Type it on the other device."),
                code=ErrorCode.LINK,
            )
        self._require_allowance(connection)
        for check in self._players.before_merge:
            check(connection.key, kept.key)
        surplus = self._surplus(kept, len(old.devices) if old else 1)
        if old is not None:
            self._require_free(old, kept, ask.merge)
            self._send_away(old.key)
        for device in surplus:
            self._players.unlink(device)
        self._players.link(connection.key, connection.device, kept)
        self._codes.spend(ask.code)
        # A code of the old player's would now lead to the kept one, who could not withdraw it.
        self._codes.withdraw(connection.key)
        self._changes.take(connection.address)
        log.info("%s linked a device from %s", kept.name, connection.address)
        if connection.player is not None:
            self.tell_devices(kept.key)

    def unlink(self, connection: Connection, ask: asks.Unlink) -> None:
        player = self._own(connection)
        if (device := player.devices.get(ask.device)) is None:
            raise NopError(N_("That device is not linked to you."), code=ErrorCode.LINK)
        if len(player.devices) == 1:
            raise NopError(N_("That is your only device. Link another first."), code=ErrorCode.LINK)
        self._players.unlink(device)
        # Whoever had the device may have asked for a code.
        self._codes.withdraw(player.key)
        log.info("%s unlinked a device", player.name)
        for window in self._roster.windows(player.key):
            if window.device == device.key:
                self._unlinked[device.key, window.window] = player.name
                self._roster.close(window)
        self.tell_devices(player.key)

    def refuse_if_unlinked(self, connection: Connection, window: str) -> None:
        """Or a window that reconnects by itself would go on as a stranger, and not be told."""
        if (name := self._unlinked.pop((connection.device, window), None)) is not None:
            raise NopError(
                N_("This device was unlinked from {name}. Come in again, as someone new."),
                code=ErrorCode.UNLINKED,
                name=name,
            )

    def _own(self, connection: Connection) -> KnownPlayer:
        player = self._players.get(connection.key)
        assert player is not None, "whoever has said hello is known"
        return player

    def tell_devices(self, key: str) -> None:
        for window in self._roster.windows(key):
            if Feature.PLAYERS in window.features:
                self.list_devices(window)

    def _require_allowance(self, connection: Connection) -> None:
        too_many = N_("Too many links and new names. Try again in {seconds} s.")
        self._changes.require(connection.address, too_many)

    def _surplus(self, kept: KnownPlayer, joining: int) -> list[Device]:
        """A browser that loses its cookie leaves a device behind, so guests' devices make way."""
        in_use = {window.device for window in self._roster.windows(kept.key)}
        idle = [one for one in kept.devices.values() if one.code and one.key not in in_use]
        count = max(len(kept.devices) + joining - MOST_DEVICES, 0)
        if count > len(idle):
            raise NopError(
                N_("A player may have {most} devices. Unlink one first."),
                code=ErrorCode.LINK,
                most=MOST_DEVICES,
            )
        return sorted(idle, key=lambda one: one.seen)[:count]

    def _require_free(self, old: KnownPlayer, kept: KnownPlayer, agreed: bool) -> None:
        """A match's terms name its players, so a seat in one cannot change its id."""
        here, label = self._roster.get(old.key), self._players.label
        tables = [self._tables.by_name[fold(name)] for name in here.tables] if here else []
        seats = [table.seating.seat_of(here) for table in tables if here]
        bound = any(table.live for table in tables) or any(s and s.reserved for s in seats)
        if bound or self._archive.is_playing(old.key):
            raise NopError(
                N_("You have a match to finish as {name}. Link this device after it."),
                code=ErrorCode.LINK,
                name=label(old.key),
            )
        if old.number and not agreed:
            raise NopError(
                N_("You play as {old} here. Linking joins {old} into {kept}, for good."),
                code=ErrorCode.MERGE,
                old=label(old.key),
                kept=label(kept.key),
            )

    def _send_away(self, key: str) -> None:
        """A client that was at a table sits down there again, as its new player."""
        if (here := self._roster.get(key)) is None:
            return
        for window in list(here.connections):
            self._roster.close(window)
        for name in list(here.tables):
            table = self._tables.by_name[fold(name)]
            if seat := table.seating.seat_of(here):
                table.dismiss([seat], unseat_reasons.closed())
