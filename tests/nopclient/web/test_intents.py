"""Whatever a page asks, in whatever order, nothing breaks, and no move is made twice."""

from random import Random

import pytest
from msgspec.structs import replace

from nopclient.web import intents
from nopclient.web import page as page_module
from nopcore.games import GAMES
from nopcore.protocol.replies import PastMatch
from tests.nopclient.web.sockets import AMPLE, next_move

VALUES = (-1, 0, 1, 2, 5, 2**63, -(10**40), "", "nop", "T", "seat 9", "../x", "\0\u202e", "é" * 200)
SHAPES = (
    "enter ss;link ss;open s;say s;set sss;answer i;act s;remove s;quick s;table ss;create s;"
    "join s;leaders s;history s;record i;learn s;bots s;play sii;seek i;step i;hand i;reserve i;"
    "project i;look s;fighter iii;go-on;hint;result;pause;viewpoint;replay;legend;pass;"
    "another;next-way;next-table;chat;back;more s;panel s;panel ss"
)
DIALOGS = ("menu", "settings", "mute", "share", "rules", "setup", "join", "log", "link")
PAST = PastMatch(0, "T", "nop", ("Anna", "Bea"), (1, 0), (0,), 0)
LEAVING = (["leave"], ["act", "leave"])


def junk(rng):
    name, _, kinds = rng.choice(SHAPES.split(";")).partition(" ")
    if rng.random() < 0.3:
        return [name, *rng.choices(VALUES, k=rng.randrange(4))]
    if name == "open":
        return [name, rng.choice(DIALOGS)]
    typed = {"s": str, "i": int}
    return [name, *(rng.choice([v for v in VALUES if type(v) is typed[k]]) for k in kinds)]


def filled_in(intent, rng):
    """With what a form or a list would add."""
    if intent[0] in ("set", "seek"):
        return [*intent, rng.randrange(-1, 5)]
    typed = {form: ["T"] for form in ("say", "create", "join")}
    typed |= {"enter": ["Zed", ""], "link": ["T", ""]}
    return intent + typed.get(intent[0], [])


async def find_the_lobby(page):
    """By the page's own controls alone, from wherever it is."""
    ways = (["enter"], ["back"], ["act", "leave"], ["leave"], ["open", "menu"])
    await page.do("set", "settings", "language", 0)
    for _ in range(500):
        if page.fact("screen") == "lobby":
            return
        offers = page.offers()
        if "dialog-choice" in page.html:
            await page.do("answer", int(page.fact("screen") != "tutorial"))
        elif "dialog-menu" in page.html and ["leave"] in offers:
            await page.do("leave")
        else:
            await page.do(*filled_in(next((way for way in ways if way in offers), ["chat"]), None))
    pytest.fail(f"stuck at: {page.text}")


async def arrive_at(host, screen, game):
    if screen in ("match", "watching", "big", "result", "replay"):
        players = await host.seat("Anna", "Bea", game=game)
        for _ in range(3):
            await next_move(host, players)
        page, rival = players
        if screen == "watching":
            page = await host.guest("Cleo")
            await page.do("table", "T", "watch")
        elif screen == "big":
            page = await host.phone().open("/screen-ws")
        elif screen != "match":
            await rival.resign()
            await page.see_result()
            await page.do(*["replay"] * (screen == "replay"))
        await page.is_at("match" if screen == "watching" else screen)
        return page, rival
    if screen == "waiting":
        return await host.seat("Anna", game=game, seats=2) + [None]
    page = await (host.phone().open() if screen == "login" else host.guest("Anna"))
    await page.do(*["learn", game] * (screen == "tutorial"))
    return page, None


@pytest.mark.parametrize(
    ("screen", "game"),
    [
        *((screen, "nop") for screen in ("login", "lobby", "waiting", "big", "result")),
        *((at, game) for at in ("match", "watching", "replay", "tutorial") for game in GAMES),
    ],
)
async def test_random_intents_break_nothing(start_host, screen, game):
    host = await start_host(server_credit=AMPLE)
    rng, (page, rival) = Random(screen + game), await arrive_at(host, screen, game)
    earlier = [["back"]]
    for step in range(60):
        offers = [offer for offer in page.offers() if step > 45 or offer not in LEAVING]
        offer = filled_in(rng.choice(offers or earlier), rng)
        stale, main = rng.choice(earlier), page.main_intent or offer
        earlier.append(offer)
        intent = rng.choice([offer, offer, stale, junk(rng), junk(rng), main])
        await page.do(*intent * (step > 45 or intent not in LEAVING))
        if rival and rival.fact("turn") and rival.main_intent:
            await rival.do(*rival.main_intent)
    if screen != "big":
        await find_the_lobby(page)


@pytest.mark.parametrize("game", GAMES)
async def test_a_move_that_is_sent_twice_or_late_is_made_once(host, game):
    anna, bea = await host.seat("Anna", "Bea", game=game)
    match, tab = host.table().live.match, await anna.phone.open()
    if not anna.fact("turn"):
        await next_move(host, [bea])
    move = await anna.ready_move()
    for page in (anna, anna, tab):
        await page.send(*move)
    await anna.until(lambda: anna.fact("turn") != move[1])
    while not anna.fact("turn"):
        await next_move(host, [bea])
    await host.open_door()
    anna = await anna.phone.open()
    await anna.until(lambda: anna.main_intent)
    await anna.do(*move)
    await anna.do("say", "Done")
    await anna.sees("Done")
    assert match.answered[0] == 1


@pytest.mark.parametrize(("module", "step"), [(page_module, "render"), (intents, "_in_lobby")])
async def test_a_bug_is_logged_and_ends_one_page_in_a_sentence(
    host, monkeypatch, caplog, module, step
):
    anna, bea = await host.guest("Anna"), await host.guest("Bea")
    sound = getattr(module, step)

    def faulty(guest, *more):
        if guest.dialog and guest.visit.state.me == "Anna":
            raise KeyError(str(host.folder))
        return sound(guest, *more)

    monkeypatch.setattr(module, step, faulty)
    await anna.send("open", "menu")
    await anna.send("nonsense")
    assert (await anna.sent_away()).startswith("NOP met a bug")
    assert "KeyError" in caplog.text and str(host.folder) not in "".join(anna.frames)
    caplog.clear()
    await bea.do("open", "menu")
    await (await anna.phone.open()).is_at("lobby")


async def test_a_guest_takes_another_name_from_the_menu_and_comes_back_under_it(host):
    anna = await host.guest("Anna")
    await anna.do("more", "devices")
    await anna.sees("Change your name")
    await anna.do("panel", "name", "Annie")
    await anna.sees("Playing as Annie")
    await host.restart("")
    await (await anna.phone.open()).sees("Playing as Annie")


async def test_muting_keeps_only_the_latest_names(host):
    anna = await host.guest("Anna")
    for number in range(201):
        await anna.send("say", f"/mute {number}")
    await anna.sees("200 is muted")
    chat = host.named("Anna").visit.state.chat
    assert chat.is_muted("1") and not chat.is_muted("0")


async def test_going_back_through_a_long_history_keeps_only_the_oldest_pages(host, monkeypatch):
    def history(archive, key, mine, before):
        numbers = range((before or 1000) - 1, 0, -1)[:50]
        return tuple(replace(PAST, match=number) for number in numbers)

    monkeypatch.setattr("nopserver.store.archive.Archive.history", history)
    anna = await host.guest("Anna")
    for which in ("all", *["older"] * 5):
        await anna.do("history", which)
        await anna.sees("Older matches")
    assert [offer[1] for offer in anna.offers() if offer[0] == "record"] == [*range(899, 699, -1)]


async def test_unread_chat_is_counted_until_it_is_opened_or_its_table_is_left(host):
    anna, bea = await host.seat("Anna", "Bea")
    for way_to_clear in ([["chat"], ["chat"]], [["leave"], ["answer", 1]]):
        await bea.do("say", "Hello")
        await anna.until(lambda: 'class="count">1<' in anna.html)
        for intent in way_to_clear:
            await anna.do(*intent)
        await anna.until(lambda: 'id="unread"' not in anna.html)
    await anna.is_at("lobby")
