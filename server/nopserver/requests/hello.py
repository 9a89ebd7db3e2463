"""The first request of every connection."""

import hmac
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol import VERSION
from nopcore.protocol.features import Feature, known_features
from nopcore.protocol.limits import ROUTING_ID_BYTES
from nopcore.protocol.names import new_player_name, player_name
from nopcore.protocol.players import LinkDevice
from nopcore.protocol.replies import DeckOffer, Paused, Refused, Welcome
from nopcore.protocol.requests import Hello, Relay
from nopcore.text import N_, fold
from nopserver.delivery.committer import Committer
from nopserver.delivery.roster import Connection, Player, Roster
from nopserver.limits import Limits
from nopserver.lobby.adjourned import AdjournedMatches
from nopserver.lobby.feed import LobbyFeed
from nopserver.lobby.linking import Linker
from nopserver.lobby.live_names import LiveNames
from nopserver.log import log
from nopserver.moderation.bans import Bans
from nopserver.moderation.roles import Roles
from nopserver.passwords import PasswordCheck
from nopserver.players.directory import PlayerDirectory


@dataclass(frozen=True)
class HelloHandler:
    """Decides whether a connection may come in, and welcomes it as a player."""

    server_name: str
    offers: tuple[DeckOffer, ...]
    passwords: PasswordCheck
    limits: Limits
    roster: Roster
    committer: Committer
    feed: LobbyFeed
    players: PlayerDirectory
    live_names: LiveNames
    bans: Bans
    roles: Roles
    adjourned: AdjournedMatches
    linker: Linker
    web_url: str
    door_token: str
    """What the server's own door proves itself with. With none, nobody may relay."""

    def __call__(self, connection: Connection, hello: Hello) -> None:
        if connection.player is not None and self.committer.trouble is not None:
            # Its welcome may be waiting in the outbox, and a refusal would overtake that.
            return
        if connection.player is None:
            connection.key = self.players.key_for(connection.device)
        self._check(connection, hello)
        self.linker.refuse_if_unlinked(connection, hello.window)
        if hello.link:
            self._link(connection, hello.link)
        may_ask = not (hello.relay and hello.relay.asked)
        may_ask = may_ask and self._is_new_to(hello.name, connection.key)
        player = self._arrive(connection, hello, may_ask)
        connection.window, connection.features = hello.window, known_features(hello.features)
        for other in player.connections[:-1]:
            if hello.window and other.window == hello.window:
                self.roster.close(other)
        log.info("%s connected from %s", player.name, connection.address)
        tables, others = tuple(reversed(player.tables)), player.connections[:-1]
        elsewhere = any(tables or other.device == connection.device for other in others)
        owner = self.players.namesakes(player.name).owner if may_ask else None
        welcome = Welcome(
            VERSION,
            self.server_name,
            player.name,
            self.offers,
            tables,
            elsewhere,
            self.web_url,
            tuple(Feature),
            admin=self.roles.is_admin(connection),
            adjourned=self.adjourned.of(player),
            known_name=owner.name if owner and owner.key != player.key else "",
        )
        self.committer.answer(connection, welcome)
        if self.committer.trouble is not None:
            self.committer.answer(connection, Paused(Refused.of(self.committer.trouble)))
        if hello.link:
            self.linker.tell_devices(player.key)
        self.feed.changed()

    def _link(self, connection: Connection, code: str) -> None:
        """A device that is linked already may be repeating the command that linked it."""
        known = self.players.get(connection.key)
        if known is None or len(known.devices) == 1:
            if self.committer.trouble is not None:
                raise self.committer.trouble.with_traceback(None)
            self.linker.link(connection, LinkDevice(code))
            connection.key = self.players.key_for(connection.device)

    def _is_new_to(self, name: str, key: str) -> bool:
        """Whether a player has yet to play under the name in their hello."""
        known = self.players.get(key)
        if known is None or not known.number:
            return True
        return not known.name_fixed and fold(known.name) != fold(player_name(name))

    def _arrive(self, connection: Connection, hello: Hello, may_ask: bool) -> Player:
        """A stored player always gets in under their own name, though a newcomer could not."""
        name, known = player_name(hello.name), self.players.get(connection.key)
        if known and (known.name_fixed or self.roster.knows(known.key)):
            name = known.name
        if known and known.number and name == known.name:
            player = self.roster.arrive(connection, self.live_names.free_name(known))
        else:
            name = name if self.roster.knows(connection.key) else new_player_name(name)
            try:
                player = self.roster.arrive(connection, name)
            except NopError as taken:
                if may_ask and not (known and known.number):
                    taken.values["link"] = "offered"
                raise
        code = hello.relay.code if hello.relay else ""
        known = self.players.visit(connection.key, name, connection.device, hello.device, code)
        self.live_names.follow(known)
        return player

    def _check(self, connection: Connection, hello: Hello) -> None:
        if connection.player is not None:
            raise NopError(N_("This connection has already said hello."), code=ErrorCode.HELLO)
        if hello.version != VERSION:
            raise NopError(
                N_("The server speaks protocol {ours} and you speak {theirs}: upgrade the older."),
                code=ErrorCode.VERSION,
                ours=VERSION,
                theirs=hello.version,
            )
        if len(connection.route) < ROUTING_ID_BYTES:
            raise NopError(
                N_("Give your socket a random routing id of at least {count} bytes."),
                code=ErrorCode.HELLO,
                count=ROUTING_ID_BYTES,
            )
        if hello.relay is not None:
            self.roster.readdress(connection, self._relayed_address(hello.relay))
            connection.screen = hello.relay.screen
        self.bans.check(connection, hello.window)
        address, limits = connection.address, self.limits
        crowded = self.roster.per_address[address] > limits.connections_per_address
        if len(self.roster.connections) > limits.connections or (
            crowded and not ip_address(address).is_loopback
        ):
            raise NopError(N_("The server is full. Try again later."), code=ErrorCode.BUSY)
        self.passwords.check(address, hello.password, self.roster.knows(connection.key))

    def _relayed_address(self, relay: Relay) -> str:
        token = relay.token.encode(errors="replace")
        if not (self.door_token and hmac.compare_digest(token, self.door_token.encode())):
            raise NopError(
                N_("Only the server's own door may connect for a guest."), code=ErrorCode.HELLO
            )
        try:
            # A zone can be any text, and is no part of who the guest is.
            address = ip_address(relay.address.partition("%")[0])
        except ValueError:
            raise NopError(
                N_("A guest's address must be an IP address."), code=ErrorCode.HELLO
            ) from None
        return str((isinstance(address, IPv6Address) and address.ipv4_mapped) or address)
