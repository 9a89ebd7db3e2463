"""Putting the server together, and taking it apart."""

import asyncio
import gc
import secrets
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import zmq
from zmq.utils import z85

from nopcore.errors import ErrorCode, NopError
from nopcore.games.deck import Deck
from nopcore.protocol import VERSION
from nopcore.protocol.beacon import Answer, Query
from nopcore.protocol.keys import KEY_BYTES, spell_key
from nopcore.protocol.lookalikes import load_tables
from nopcore.web_door import WebDoorConfig
from nopserver.background import in_a_thread
from nopserver.banner import host_and_port, invite
from nopserver.clock import AwakeClock, SystemClock
from nopserver.core import ServerCore
from nopserver.guests import doors
from nopserver.guests.supervisor import supervise
from nopserver.guests.web_flags import WebFlags
from nopserver.limits import Limits
from nopserver.log import log
from nopserver.net.beacon import Beacon
from nopserver.net.interfaces import local_address, reachable_at
from nopserver.net.ports import free_port, is_taken
from nopserver.net.router import Router
from nopserver.net.tcp_monitor import SPARE_STREAMS
from nopserver.store.admin_file import AdminAccess, offer_access
from nopserver.store.folder import open_folder
from nopserver.store.journal import Journal
from nopserver.table.bot_pool import BotPool
from nopserver.tasks import first_of

OTHER_FILES = 256
"""Descriptors kept for the journal and the workers, and for connections not yet turned away."""
NOTICE_SECONDS = 1.0
"""For clients to read that the server is stopping. They lose what is unread when it hangs up."""


@dataclass(frozen=True)
class ServerConfig:
    """What the host chose on the command line."""

    name: str
    ip: str
    port: int
    data: Path
    decks: Sequence[Deck]
    password: str
    limits: Limits
    discovery: bool
    sync_always: bool
    ssh_port: int | None
    web: WebFlags | None
    metrics: tuple[str, int] | None
    solo: bool = False
    """It is one client's private server, which nobody will start again for that client."""


@dataclass(frozen=True)
class Listening:
    """Where the server is, once the system has chosen any port that was 0."""

    port: int
    key: bytes
    restored: int
    ssh_port: int | None
    metrics_port: int | None
    ssh_fingerprint: str
    web_url: str


async def serve(config: ServerConfig, ready: Callable[[Listening], Awaitable[None]]) -> None:
    """Until a signal comes, or `ready` returns."""
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop.set)
    limits = _within_open_files(config.limits)
    async with AsyncExitStack() as stack:
        with binding(config.ip, config.port, "--port"):
            port = config.port or free_port(config.ip)
            beacon = stack.enter_context(closing(Beacon(config.ip, port)))
        secret_key, journal = stack.enter_context(open_folder(config.data, config.sync_always))
        key, host_secret = _public_key(secret_key), secrets.token_bytes(KEY_BYTES)
        way_in = invite(key, local_address(config.ip), beacon.port)
        web, token = None, secrets.token_urlsafe(32)
        if config.web is not None:
            # Held until the door starts, so that no other port of ours can be the same.
            with binding(config.ip, config.web.port, "--web-port"):
                probe = stack.enter_context(doors.listen(config.ip, config.web.port))
            web = _web_door_config(config, config.web, probe.getsockname()[1], way_in, token)
        web_url = web.url if web else ""
        load_tables()
        clock = AwakeClock(SystemClock())
        router = stack.enter_context(closing(Router(secret_key, limits, clock)))
        pool = stack.enter_context(closing(BotPool(clock)))
        core = ServerCore(
            config.name,
            config.password,
            config.decks,
            limits,
            router,
            clock,
            journal,
            pool.search,
            background=in_a_thread,
            web_url=web_url,
            door_token=token,
            host_key=spell_key(_public_key(host_secret)),
            solo=config.solo,
        )
        stack.callback(core.close)
        core.announcements.on_stop.append(stop.set)
        with binding(config.ip, beacon.port, "--port"):
            router.bind(config.ip, beacon.port)
        ssh_port = metrics_port = None
        fingerprint = ""
        if config.ssh_port is not None:
            with binding(config.ip, config.ssh_port, "--ssh-port"):
                listener = stack.enter_context(doors.listen_for_ssh(config.ip, config.ssh_port))
            ssh_port = listener.getsockname()[1]
            door = doors.ssh_door(listener, config.data, way_in, config.password, token)
            report = await stack.enter_async_context(supervise(door, listener.close))
            fingerprint = report.fingerprint
        if config.metrics is not None:
            from nopserver.metrics import serve_metrics

            with binding(*config.metrics, "--metrics-port"):
                metrics_port = stack.enter_context(serve_metrics(core, pool, *config.metrics))
        if web is not None:
            probe.close()
            await stack.enter_async_context(supervise(doors.web_door(web)))
        if not config.solo:
            where = local_address(config.ip), beacon.port
            access = AdminAccess(*where, spell_key(key), spell_key(host_secret))
            stack.enter_context(offer_access(config.data, access))
        router.serve(core.dispatcher)
        beacon.serve(partial(_answer, config, key, core), config.discovery)
        # What exists by now lives as long as the process, so the collector need not visit it.
        gc.freeze()
        restored = len(core.tables.by_name)
        listening = Listening(
            beacon.port, key, restored, ssh_port, metrics_port, fingerprint, web_url
        )
        await first_of(ready(listening), stop.wait(), _sync_each_second(journal))
        await _stop_play(core, router, tell_clients=bool(core.roster.online) and not config.solo)
    log.info("Stopped.")


def _public_key(secret_key: bytes) -> bytes:
    return bytes(z85.decode(zmq.curve_public(z85.encode(secret_key))))


async def _stop_play(core: ServerCore, router: Router, tell_clients: bool) -> None:
    """A move that comes from now on is not refused: its client sends it again after a restart."""
    core.close(tell_clients)
    router.stop_reading()
    if tell_clients:
        await asyncio.sleep(NOTICE_SECONDS)


@contextmanager
def binding(ip: str, port: int, flag: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NopError(
            "Port {port} is in use. Stop what is using it, or choose another with {flag}."
            if is_taken(error)
            else "Cannot listen on {ip}, port {port}: {why}. Check --bind and {flag}.",
            code=ErrorCode.PORT,
            ip=ip,
            port=port,
            flag=flag,
            why=error.strerror,
        ) from None


def _web_door_config(
    config: ServerConfig, flags: WebFlags, port: int, way_in: str, token: str
) -> WebDoorConfig:
    scheme = "https" if flags.cert else "http"
    return WebDoorConfig(
        ip=config.ip,
        port=port,
        url=flags.url or f"{scheme}://{host_and_port(reachable_at(config.ip)[0], port)}/",
        data=str(config.data),
        invite=way_in,
        password=config.password,
        token=token,
        proxied=bool(flags.url),
        cert=flags.cert,
        key=flags.key,
    )


def _answer(config: ServerConfig, key: bytes, core: ServerCore, query: Query) -> Answer | None:
    if not query.discover:
        return Answer(query.nonce, VERSION, key)
    if not config.discovery:
        return None
    name = config.name.encode()[:100].decode(errors="ignore")
    tables, players = len(core.tables.by_name), len(core.roster.online)
    return Answer(query.nonce, VERSION, key, name, tables, players, bool(config.password))


def _within_open_files(limits: Limits) -> Limits:
    """At the limit of open files libzmq spins, so raise it, and stay below it."""
    if sys.platform == "win32":
        return limits
    import resource

    spare = SPARE_STREAMS + OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * limits.connections + spare
    for files in (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), 10_240):
        if 0 <= soft < files:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
                soft = files
    if 0 <= soft < limits.connections + spare:
        return replace(limits, connections=max(soft // 4, soft - spare))
    return limits


async def _sync_each_second(journal: Journal) -> None:
    while True:
        await asyncio.sleep(1)
        if journal.unsynced:
            journal.unsynced = False
            try:
                await asyncio.to_thread(journal.sync)
            except OSError as error:
                log.error("The journal could not be synced to the disk: %s", error.strerror)
