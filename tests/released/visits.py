"""Ways to a real server, for whoever makes a release's data and whoever opens it."""

from contextlib import AsyncExitStack, asynccontextmanager
from http.cookies import SimpleCookie
from types import SimpleNamespace

import aiohttp
from click.testing import CliRunner

from nopserver.admin.cli import main
from tests.nopclient.web.sockets import Phone


def nopadmin(server, *words):
    """The bytes that it prints. It runs in this process, which saves a start of Python."""
    done = CliRunner().invoke(main, ["--data", str(server.data), *words])
    assert done.exit_code == 0, done.output
    return done.stdout_bytes


@asynccontextmanager
async def phone_at(server, cookie=""):
    door = SimpleNamespace(origin=server.web_url.rstrip("/"))
    async with (
        aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as http,
        AsyncExitStack() as pages,
    ):
        phone = Phone(door, http, {}, pages)
        phone.cookie = next(iter(SimpleCookie(cookie).values()), None)
        yield phone
