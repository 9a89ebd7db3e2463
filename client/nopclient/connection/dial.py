"""From an address to an open link, or to one sentence that says what is wrong."""

import asyncio
import socket
import threading
from concurrent.futures import Future
from contextlib import suppress

from nopclient.address import Address
from nopclient.connection.discovery import ask_key
from nopclient.connection.link import Link
from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.keys import KEY_BYTES, spell_key
from nopcore.text import N_

GREETING_SECONDS = 2.5
MOST_ADDRESSES = 8

_ZMTP_3 = b"\xff" + bytes(8) + b"\x7f\x03"
_CAUSES = (ErrorCode.UNREACHABLE, ErrorCode.NOT_NOP, ErrorCode.NO_KEY, ErrorCode.KEY)
"""Why an address failed, from the least telling. Of several, the most telling is raised."""


def no_answer(address: Address) -> NopError:
    return NopError(
        N_("No server answers at {address}. Is nopserver running there?"),
        code=ErrorCode.UNREACHABLE,
        address=address,
    )


async def dial(address: Address, key: bytes | None, secret_key: bytes, seconds: float) -> Link:
    """Try all of the host's addresses at once. With no `key`, the server is asked for it."""
    errors = [no_answer(address)]
    attempts: list[asyncio.Task[Link]] = []
    link = None
    deadline = asyncio.get_running_loop().time() + seconds
    ips = await _resolve(address, seconds)
    try:
        async with asyncio.timeout_at(deadline):
            attempts = [asyncio.create_task(_try(address, ip, key, secret_key)) for ip in ips]
            for attempt in asyncio.as_completed(attempts):
                try:
                    link = await attempt
                    return link
                except NopError as error:
                    errors.append(error)
    except TimeoutError:
        pass
    finally:
        for task in attempts:
            if not task.cancel() and not task.exception() and task.result() is not link:
                task.result().close()
    raise max(errors, key=lambda error: _CAUSES.index(error.code))


async def _resolve(address: Address, seconds: float) -> list[str]:
    """The host's IP addresses, from a daemon thread, so that a hung resolver delays no exit."""
    found: Future[list[str]] = Future()
    found.set_running_or_notify_cancel()

    def look_up() -> None:
        try:
            infos = socket.getaddrinfo(address.host, address.port, type=socket.SOCK_STREAM)
            found.set_result([socket.getnameinfo(i[4], socket.NI_NUMERICHOST)[0] for i in infos])
        except (OSError, UnicodeError):
            found.set_result([])

    threading.Thread(target=look_up, daemon=True).start()
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            if ips := await asyncio.wrap_future(found):
                return list(dict.fromkeys(ips))[:MOST_ADDRESSES]
    raise NopError(
        N_("No machine is called '{host}'. Check the spelling, or use its IP address."),
        code=ErrorCode.UNKNOWN_HOST,
        host=address.host,
    )


async def _try(address: Address, ip: str, key: bytes | None, secret_key: bytes) -> Link:
    await _greet(address, ip)
    if key is None:
        answer = await ask_key(ip, address.port)
        if answer is None or len(answer.key) != KEY_BYTES:
            raise NopError(
                N_(
                    "The server at {address} cannot be asked for its key, as UDP does not get"
                    " through: connect with the invite, KEY@HOST:PORT, from its banner."
                ),
                code=ErrorCode.NO_KEY,
                address=address,
            )
        key = answer.key
    link = Link(ip, address.port, key, secret_key)
    try:
        await link.shake_hands()
    except BaseException as error:
        link.close()
        if isinstance(error, ConnectionError):
            raise await _why_turned_away(address, ip, key) from None
        raise
    return link


async def _greet(address: Address, ip: str) -> None:
    """ZeroMQ never says why it cannot connect, so look first with a plain socket."""
    writer = None
    try:
        async with asyncio.timeout(GREETING_SECONDS):
            reader, writer = await asyncio.open_connection(ip, address.port)
            writer.write(_ZMTP_3)
            greeting = await reader.readexactly(17)
    except asyncio.IncompleteReadError as error:
        if not error.partial:
            raise no_answer(address) from None
        greeting = b""
    except (OSError, TimeoutError) as error:
        if writer is None or not isinstance(error, TimeoutError):
            raise no_answer(address) from None
        greeting = b""
    finally:
        if writer is not None:
            writer.close()
    if not (greeting.startswith(b"\xff") and greeting.endswith(b"CURVE")):
        raise NopError(
            N_("Something answers at {address}, but it is not a NOP server. Check the port."),
            code=ErrorCode.NOT_NOP,
            address=address,
        )


async def _why_turned_away(address: Address, ip: str, key: bytes) -> NopError:
    """A wrong key looks like any peer that hangs up, so ask before saying that it changed."""
    answer = await ask_key(ip, address.port)
    if answer is None:
        return NopError(
            N_(
                "The server at {address} does not accept the key that you have for it:"
                " connect with the invite, KEY@HOST:PORT, from its banner."
            ),
            code=ErrorCode.NO_KEY,
            address=address,
        )
    if answer.key == key:
        return no_answer(address)
    return NopError(
        N_(
            "The key of the server at {address} has changed: if its host's banner shows the"
            " same invite, accept it with: nopclient connect {key}@{address}"
        ),
        code=ErrorCode.KEY,
        address=address,
        key=spell_key(answer.key[:KEY_BYTES]),
    )
