"""A quick visit to the real browser door, which puts aiohttp, Jinja2 and segno to work."""

import asyncio
import re

import aiohttp

from tests.processes import PATIENCE


async def first_visit(url, name):
    """Load the page and its files, come in, and open the invitation. Gives the HTML then shown."""
    jar, regions = aiohttp.CookieJar(unsafe=True), {}
    async with (
        asyncio.timeout(PATIENCE),
        aiohttp.ClientSession(cookie_jar=jar, raise_for_status=True) as http,
    ):
        shell = await (await http.get(url)).text()
        files = re.findall(r'"(static/[^"]+)"', shell)
        assert any("page.js" in file for file in files)
        for file in files:
            assert await (await http.get(url + file)).read()
        async with http.ws_connect(f"{url}ws", origin=url.rstrip("/")) as socket:
            for intent, sign in (
                (["enter", name, ""], "lobby"),
                (["open", "share"], "dialog-share"),
            ):
                await socket.send_json(intent)
                while not any(f'id="{sign}"' in html for html in regions.values()):
                    regions |= (await socket.receive_json())["regions"]
    return "".join(regions.values())


async def test_a_guest_comes_in_and_is_shown_the_qr_code(start_server):
    server = start_server("--web-port=0")

    html = await first_visit(server.web_url, "<Anna>")

    assert "Playing as &lt;Anna&gt;" in html
    assert re.search(r'QR code of the link"><svg.*<path', html)
    assert f'href="{server.web_url}"' in html
