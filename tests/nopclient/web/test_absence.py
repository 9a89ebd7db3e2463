"""A guest with no page, and a door that stops."""

import asyncio

from tests.nopclient.web.sockets import next_move, until


async def lock(host, name, page):
    await page.close()
    await until(lambda: not host.named(name).pages)


def is_away(host, name):
    return next(seat.away for seat in host.table().seating.seats if seat.name == name)


async def test_a_guest_stays_in_the_lobby_for_two_minutes(host):
    await lock(host, "Anna", await host.guest("Anna"))
    await host.wait(119)
    await (await host.guest("Bea")).sees("2 players are here")
    await host.wait(2)
    await until(lambda: len(host.server.roster.online) == 1)


async def test_a_guest_stays_at_a_waiting_table_for_half_an_hour(host):
    anna, bea = await host.seat("Anna", "Bea", seats=3)
    await lock(host, "Bea", bea)
    await host.wait(1799)
    await anna.do("say", "Still there?")
    await anna.sees("Still there?")
    assert not is_away(host, "Bea")
    await host.wait(2)
    await anna.sees("Waiting for 2 more players")
    await (await bea.phone.open()).is_at("lobby")


async def test_a_guest_is_away_only_once_a_decision_is_open_and_comes_back_to_it(host):
    pages = await host.seat("Anna", "Bea")
    for _ in range(2):
        await next_move(host, pages)
    mover, idle = sorted(pages, key=lambda page: not page.fact("turn"))
    name = "Anna" if idle is pages[0] else "Bea"
    await lock(host, name, idle)
    await host.wait(600)
    await mover.do("say", "Thinking")
    await mover.sees("Thinking")
    assert not is_away(host, name)
    while mover.fact("turn"):
        await next_move(host, [mover])
    await host.wait(1)
    await until(lambda: is_away(host, name))
    back = await idle.phone.open()
    await back.until(lambda: back.main_intent)
    await next_move(host, [back])
    assert not is_away(host, name)


async def test_a_reload_is_no_absence_and_one_at_the_last_moment_is_not_left_offline(host):
    anna, _ = await host.seat("Anna", "Bea")
    guest = host.named("Anna")
    await lock(host, "Anna", anna)
    await host.wait(4)
    assert guest.visit.state.session.online
    host.now += 2
    reporting = asyncio.create_task(guest.report_absence())
    await asyncio.sleep(0)
    guest.page_opened(asyncio.Event(), guest.caller)
    await reporting
    await until(lambda: guest.visit.state.session.online)


async def test_a_result_that_came_meanwhile_is_shown(host):
    anna, bea = await host.seat("Anna", "Bea")
    await lock(host, "Anna", anna)
    await host.wait(6)
    await until(lambda: is_away(host, "Anna"))
    await bea.resign()
    await until(lambda: host.table() is None or host.table().live is None)
    await host.wait(600)
    anna = await anna.phone.open()
    await anna.sees("You win!")
    await lock(host, "Anna", anna)
    await host.wait(600)
    await (await anna.phone.open()).sees("You win!")


async def test_an_orderly_stop_of_the_door_frees_no_seat(host):
    playing = await host.seat("Anna", "Bea")
    (waiting,) = await host.seat("Cleo", table="W", seats=2)
    watching = await host.guest("Dino")
    await watching.do("table", "T", "watch")
    await watching.is_at("match")
    table = host.table("W")
    await host.open_door()
    await until(lambda: not host.server.roster.online)
    assert [seat.name for seat in host.table("W").seating.seats] == ["Cleo"]
    for page in (*playing, waiting, watching):
        assert not page.refusal
        await (await page.phone.open()).is_at(page.fact("screen"))
    assert host.table("W") is table
