"""One encrypted connection, to a real server."""

import asyncio
import os

import pytest

from nopclient.connection.link import Link
from nopcore.protocol.codec import pack
from nopcore.protocol.requests import Ping
from tests.processes import PATIENCE, wait_for


async def test_a_hang_up_just_after_a_message_has_come_is_noticed(server, monkeypatch):
    link = Link("127.0.0.1", server.port, server.key, os.urandom(32))
    await link.shake_hands()
    wait = link._wait

    async def wait_and_lose_the_server(event, seconds):
        ready = await wait(event, seconds)
        server.kill()
        wait_for(lambda: not link._socket.events)
        return ready

    monkeypatch.setattr(link, "_wait", wait_and_lose_the_server)
    link.send(pack(Ping()))
    with pytest.raises(ConnectionError):
        async with asyncio.timeout(PATIENCE):
            while True:
                await link.receive(PATIENCE)
    link.close()
