"""Whole matches in real Chromium, against the real `nopserver`."""

import asyncio
from io import BytesIO
from urllib.parse import urlsplit

import zxingcpp
from PIL import Image
from playwright.async_api import expect

from nopclient.tui.online.match import LiveMatchScreen
from nopcore.protocol.requests import Join
from tests.e2e.relay import Relay
from tests.nopclient.tui.conftest import apps  # noqa: F401
from tests.nopclient.tui.nop.moves import play_by_keys
from tests.nopclient.web.browser import (
    LAPTOP,
    PHONE,
    WEBSOCKET,
    browser,  # noqa: F401
    needs_chromium,
)

# ruff: noqa: F811

pytestmark = needs_chromium


async def scan(device):
    picture = Image.open(BytesIO(await device.page.screenshot()))
    (code,) = zxingcpp.read_barcodes(picture, try_invert=False)
    return code.text


async def play_by_the_cards(phone):
    """The first move starts a Project that is not the one on offer. The rest are as offered."""
    turn = await phone.until_turn()
    card = await phone.page.locator("#reserve [aria-pressed=false]").first.get_attribute("id")
    await phone.tap(f"#{card}")
    await phone.until(f"#{card}[aria-pressed=true]")
    await phone.take_turn(turn)
    await phone.until(f".mine #p{card[1:]}")
    await phone.play_out()


async def play_with_a_break(phone, relay):
    """The first move goes into a dead connection, and the page is loaded again."""
    turn = await phone.until_turn()
    await phone.until("#go[data-do*=play]")
    relay.silence(WEBSOCKET)
    await phone.tap("#go")
    await phone.page.reload()
    await phone.until(f'#match:not(#facts[data-turn="{turn}"] ~ *)')
    await phone.play_out()


async def test_two_phones_an_app_and_a_bot_finish_nop_before_a_big_screen(
    apps, browser, start_server
):
    server = start_server("--web-port=0")
    anna = await browser.guest(server.web_url, "Anna")
    await anna.create_table("Friday", seats=4, bots=1, target=3)
    television = await browser.open(f"{server.web_url}screen", LAPTOP)
    await television.sees("Friday")
    link = await scan(television)
    assert link == await anna.link() == f"{server.web_url}?table=Friday"
    zoe = await browser.guest(link, "Zoë", PHONE)
    await zoe.is_at("waiting")
    marta = await apps.connect(server, "Marta", entrance=Join("Friday"))
    await television.is_at("match")
    await expect(television.page.locator(".seat")).to_have_count(4)
    await expect(television.page.locator("#hand")).to_have_count(0)

    view, *_ = await asyncio.gather(
        marta.play(play_by_keys), play_by_the_cards(anna), play_by_the_cards(zoe)
    )

    scores = sorted(view.public.scores, reverse=True)
    for phone in (anna, zoe):
        await phone.sees("Fair deal")
        shown = await phone.page.locator(".placings strong").all_inner_texts()
        assert sorted(map(int, shown), reverse=True) == scores
    wins = {f"{one.name} {int(seat in view.winners)}" for seat, one in enumerate(view.seats)}
    await television.sees("Wins this evening")
    assert set(await television.page.locator(".tally li").all_text_contents()) == wins

    await anna.press("Rematch")
    await zoe.sees("wants a rematch")
    await zoe.press("Rematch")
    await marta.sees("Fair deal")
    await marta.press("r")
    assert (await marta.is_at(LiveMatchScreen)).model.view.winners == ()
    for device in (anna, zoe, television):
        await device.is_at("match")


async def test_two_phones_finish_vaticano_at_a_private_table_and_see_it_again(
    browser, start_server
):
    server = start_server("--web-port=0")
    anna = await browser.guest(server.web_url, "Anna", PHONE)
    await anna.create_table(game="Vaticano", private="on")
    link = await scan(anna)
    assert link == await anna.link() and "?code=" in link
    with Relay(urlsplit(link).port) as relay:
        zoe = await browser.guest(link.replace(urlsplit(link).netloc, relay.host), "Zoë")
        await zoe.is_at("match")
        assert zoe.page.url == f"http://{relay.host}/"

        await asyncio.gather(anna.play_out(), play_with_a_break(zoe, relay))

        headlines = {await phone.page.locator(".victory").inner_text() for phone in (anna, zoe)}
        await zoe.page.close()

    assert headlines in ({"You win!", "Anna wins!"}, {"You win!", "Zoë wins!"})
    await anna.press("Leave")
    await anna.tap("#history")
    await anna.tap("dialog [data-do*=record]")
    await anna.is_at("replay")
    await anna.tap("#step-on")
    await anna.until("#seek:not([value='0'])")
    await anna.page.go_back()
    await anna.is_at("lobby")
