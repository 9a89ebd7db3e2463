"""Every player whom the server knows, here or not: by id, by device and by name."""

import hashlib
import re
import secrets
from collections.abc import Callable
from itertools import islice

from nopcore.errors import ErrorCode, NopError
from nopcore.link_codes import bare_code
from nopcore.protocol.limits import NAME_CHARS
from nopcore.protocol.names import new_player_name
from nopcore.text import N_, clean
from nopserver.delivery.roster import Player, Roster
from nopserver.log import log
from nopserver.players.namesakes import NameIndex, Namesakes
from nopserver.store.players import Device, KnownPlayer, PlayerRows

RECENT_VISITORS = 200
"""How many who left without playing can still be found by name."""
NAMESAKES_LISTED = 5
LABEL_CHARS = 24
SEEN_SECONDS = 3600
"""A device's last hello is stored again only after so long."""
_NUMBERED = re.compile(r"(.+?) ?\((\d{1,9})\)")


class PlayerDirectory:
    """The players: stored for good once they play, link a device or are renamed; else visitors.

    A name belongs to the first stored player who had it, and later ones are "Anna (2)" and so on.
    Those in `on_rename` are given a player who has a new name. Those in `before_merge` may raise
    `NopError` to keep two players apart, and those in `on_merge` move what they keep by id. Both
    are given the id that ends, and the one that goes on.
    """

    def __init__(self, rows: PlayerRows, roster: Roster, wall_time: Callable[[], float]) -> None:
        self.on_rename: list[Callable[[KnownPlayer], None]] = []
        self.before_merge: list[Callable[[str, str], None]] = []
        self.on_merge: list[Callable[[str, str], None]] = []
        self._rows, self._roster, self._wall_time = rows, roster, wall_time
        self._players = {player.key: player for player in rows.players()}
        self._devices = {device.key: device for device in rows.devices()}
        self._merged = rows.merged()
        self._by_code = {device.code: device for device in self._devices.values() if device.code}
        self._names = NameIndex()
        self._left: dict[KnownPlayer, None] = {}
        for player in self._players.values():
            self._names.add(player, stored=True)
        for device in self._devices.values():
            if device.player in self._players:
                self._players[device.player].devices[device.key] = device
        roster.on_release.append(self._note_departure)

    # Finding a player

    def get(self, key: str) -> KnownPlayer | None:
        return self._players.get(self.current_key(key))

    def current_key(self, key: str) -> str:
        """The id itself, unless its player has since been merged into another."""
        while key in self._merged:
            key = self._merged[key]
        return key

    def key_for(self, device: str) -> str:
        """The id of the player whom a device speaks for."""
        return self._devices[device].player if device in self._devices else device

    def by_guest_code(self, typed: str) -> KnownPlayer | None:
        """The player whose device has that code from its door. Using it counts as a visit."""
        if (device := self._by_code.get(_hashed(typed))) is None:
            return None
        device.seen = int(self._wall_time())
        return self._players[device.player]

    def namesakes(self, name: str) -> Namesakes:
        return self._names.like(name)

    def find(self, typed: str, here_first: bool = False) -> KnownPlayer:
        """The one player of that name, or else `NopError`. "Anna (1)" is the first of several.

        With `here_first`, a shared name means the one who is connected under it.
        """
        name = clean(typed)[: 2 * NAME_CHARS]
        namesakes = self._names.like(name)
        if len(namesakes) == 1:
            return next(iter(namesakes))
        if not namesakes:
            return self._find_numbered(name)
        here = self._roster.called(name)
        if here_first and here and here.connections and (player := self.get(here.key)):
            return player
        listed = islice(namesakes, NAMESAKES_LISTED)
        raise NopError(
            N_("More than one player is called {name}. Say which: {choices}."),
            code=ErrorCode.PLAYER,
            name=name,
            choices=", ".join(f"{one.name} ({namesakes.number(one)})" for one in listed),
        )

    def labelled(self, typed: str) -> KnownPlayer:
        """The player whom lists show under that name, or else `NopError`."""
        return self._names.like(clean(typed)[: 2 * NAME_CHARS]).owner or self.find(typed)

    def _find_numbered(self, name: str) -> KnownPlayer:
        if numbered := _NUMBERED.fullmatch(name):
            namesakes = self._names.like(numbered[1])
            for player in namesakes:
                if namesakes.number(player) == int(numbered[2]):
                    return player
        if (here := self._roster.called(name)) and (renamed := self.get(here.key)):
            return renamed
        raise NopError(
            N_("No player here is called {name}. Check the name."), code=ErrorCode.PLAYER, name=name
        )

    def number(self, player: KnownPlayer) -> int:
        return self._names.of(player).number(player)

    def label(self, key: str) -> str:
        """A player's name as lists show it, with a number unless it is their own."""
        if (player := self.get(key)) is None:
            return ""
        number = self.number(player)
        return player.name if number == 1 else f"{player.name} ({number})"

    # Changes

    def visit(self, key: str, name: str, device: str, label: str, code: str) -> KnownPlayer:
        """Note a hello that was accepted."""
        if (player := self._players.get(key)) is None:
            player = self._players[key] = KnownPlayer(key, name)
            self._names.add(player, stored=False)
        elif name != player.name:
            self._set_name(player, name)
        self._left.pop(player, None)
        used = player.devices.setdefault(device, Device(device, key))
        now, label, code = int(self._wall_time()), clean(label[:LABEL_CHARS]), _hashed(code)
        if (label, code) != (used.label, used.code) or now - used.seen >= SEEN_SECONDS:
            self._by_code.pop(used.code, None)
            used.label, used.code, used.seen = label, code, now
            if code:
                self._by_code[code] = used
            if player.number:
                self._save_device(used)
        return player

    def keep(self, key: str) -> None:
        """Store a visitor for good. Call it before storing anything else under their id."""
        if (player := self._players.get(key)) is None or player.number:
            return
        self._left.pop(player, None)
        self._names.remove(player)
        self._names.add(player, stored=True)
        self._rows.save(player)
        for device in player.devices.values():
            self._save_device(device)

    def rename(self, key: str, typed: str) -> str:
        """Give a player a name that nobody else has, and return it. Raises `NopError`."""
        name, player = new_player_name(typed), self._players[self.current_key(key)]
        owner, here = self._names.like(name).owner, self._roster.called(name)
        if (owner and owner is not player) or (here and here.key != player.key):
            raise NopError(
                N_("Someone here is already called {name}. Choose another name."),
                code=ErrorCode.NAME,
                name=here.name if here else name,
            )
        if _NUMBERED.fullmatch(name):
            raise NopError(
                N_("A name cannot end with a number in brackets. Choose another."),
                code=ErrorCode.NAME,
            )
        log.info("%s is now called %s", player.name, name)
        player.name_fixed = True
        self._set_name(player, name)
        self.keep(player.key)
        for listener in self.on_rename:
            listener(player)
        return name

    def link(self, old: str, device: str, kept: KnownPlayer) -> None:
        """A device, and all else that was the player `old`'s, becomes `kept`'s."""
        kept.name_fixed = True
        self.keep(kept.key)
        devices = {device: Device(device, old, seen=int(self._wall_time()))}
        if (player := self._players.pop(old, None)) is not None:
            devices |= player.devices
            self._left.pop(player, None)
            self._names.merge(player, kept)
            if player.number:
                self._merged[old] = kept.key
                self._rows.merge(old, kept.key)
        for joining in devices.values():
            joining.player, kept.devices[joining.key] = kept.key, joining
            self._save_device(joining)
        self._rows.save(kept)
        for listener in self.on_merge:
            listener(old, kept.key)

    def unlink(self, device: Device) -> None:
        del self._players[device.player].devices[device.key]
        self._by_code.pop(device.code, None)
        if self.get(device.key) is None:
            del self._devices[device.key]
            self._rows.delete_device(device.key)
        else:
            # Its key is a player's id, so as a newcomer it needs another.
            self._save_device(Device(device.key, secrets.token_hex(16)))

    def _set_name(self, player: KnownPlayer, name: str) -> None:
        """A new spelling of the same name keeps its place."""
        player.name = name
        if self._names.like(name) is not self._names.of(player):
            self._names.remove(player)
            stored, player.number = bool(player.number), 0
            self._names.add(player, stored)
        if player.number:
            self._rows.save(player)

    def _save_device(self, device: Device) -> None:
        self._devices[device.key] = device
        self._rows.save_device(device)

    def _note_departure(self, gone: Player) -> None:
        """Of the visitors who have left, only the latest of each name is remembered."""
        if (player := self._players.get(gone.key)) is None or player.number:
            return
        for earlier in [one for one in self._names.of(player).visitors if one in self._left]:
            self._forget(earlier)
        self._left[player] = None
        if len(self._left) > RECENT_VISITORS:
            self._forget(next(iter(self._left)))

    def _forget(self, player: KnownPlayer) -> None:
        self._left.pop(player, None)
        self._names.remove(player)
        del self._players[player.key]
        for device in player.devices.values():
            self._by_code.pop(device.code, None)


def _hashed(code: str) -> str:
    bare = bare_code(code).encode(errors="replace")
    return hashlib.sha256(bare).hexdigest() if bare else ""
