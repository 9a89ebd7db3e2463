"""Limits on a visitor's SSH traffic, of which asyncssh would read and keep any amount.

This holds every use of asyncssh's private attributes.
"""

import asyncio

import asyncssh

from nopserver.clock import Cancellable, Clock
from nopserver.guests.ssh.allowance import Allowance
from nopserver.guests.ssh.channel import SshChannel

BYTES_AT_ONCE, BYTES_A_SECOND = 64 << 10, 16 << 10
TYPED_BYTE_COST = 1 / 64
"""Typing is cheap to read, and a Ctrl+C may be waiting behind it."""
MOST_VARIABLES, MOST_VARIABLE_BYTES = 128, 16 << 10
MOST_HELD_BYTES, MOST_HELD_PACKETS = 256 << 10, 1000
LEAST_PACKET_BYTES = 256


class TrafficGuard(asyncio.Protocol):
    """Stands between a socket and asyncssh: it paces a visitor, and cuts off one who hoards.

    Nothing is read while the visitor is over their allowance, or is not reading the answers.
    """

    def __init__(
        self, connection: asyncssh.SSHServerConnection, channel: SshChannel, clock: Clock
    ) -> None:
        assert connection._transport is not None
        self._transport = connection._transport
        self._connection, self._channel, self._clock = connection, channel, clock
        self._allowance = Allowance(BYTES_AT_ONCE, BYTES_A_SECOND, clock.time)
        self._wait: Cancellable | None = None
        self._congested = False

    def install(self) -> None:
        self._transport.set_protocol(self)

    def data_received(self, data: bytes) -> None:
        before = self._channel.bytes_typed
        self._connection.data_received(data)
        typed = self._channel.bytes_typed - before
        if self._hoards():
            self._connection.abort()
        elif seconds := self._allowance.spend(len(data) - typed * (1 - TYPED_BYTE_COST)):
            self._wait = self._clock.call_later(seconds, self._end_wait)
            self._pace()

    def eof_received(self) -> None:
        self._connection.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._wait is not None:
            self._wait.cancel()
        self._connection.connection_lost(exc)

    def pause_writing(self) -> None:
        self._congested = True
        self._pace()

    def resume_writing(self) -> None:
        self._congested = False
        self._pace()

    def _end_wait(self) -> None:
        self._wait = None
        self._pace()

    def _pace(self) -> None:
        self._channel.set_congested(self._congested)
        if self._congested or self._wait is not None:
            self._transport.pause_reading()
        else:
            self._transport.resume_reading()

    def _hoards(self) -> bool:
        """Whether the visitor makes the door hold more than a real client would."""
        # What is to be sent waits here for as long as a key exchange is left unfinished.
        held = self._connection._deferred_packets
        variables = self._channel.variables
        return (
            len(variables) > MOST_VARIABLES
            or sum(map(len, [*variables, *variables.values()])) > MOST_VARIABLE_BYTES
            or len(held) > MOST_HELD_PACKETS
            or sum(len(part) for _, parts in held for part in parts) > MOST_HELD_BYTES
            # In tiny packets, one screen would be megabytes and seconds of work.
            or any(
                0 < channel._send_pktsize < LEAST_PACKET_BYTES
                for channel in self._connection._channels.values()
            )
        )
