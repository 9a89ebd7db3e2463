"""The lobby and the waiting room, on a real server."""

import re

from textual import events

from nopclient.tui.online.match import LiveMatchScreen
from nopcore.errors import NopError
from nopcore.protocol.codec import pack
from nopcore.protocol.replies import Paused, Refused
from nopcore.protocol.requests import Create, Join, Remove, Say, Setup
from tests.nopclient.tui.driver import has_exited, key_event, running_timers

HOSTILE = "[/ [@click=app.quit]x[/] \x1b[2J\u202e!"
SHOWN = "[/ [@click=app.quit]x[/] [2J!"


async def in_lobby(apps, server, name):
    person = await apps.connect(server, name)
    await person.sees("Quick play")
    return person


async def test_the_host_of_a_private_table_lets_in_removes_and_starts(apps, server):
    anna, zoe = await in_lobby(apps, server, "Anna"), await in_lobby(apps, server, "Zoë")
    await anna.press("n", "down", "right", "end", "up", "right", "up", "right", "enter")
    await anna.sees("The join code is")
    code = re.search(r"--code (\w+)", anna.text)[1]
    assert "No table yet" in zoe.text

    await zoe.press("j")
    await zoe.type("NOSUCH")
    await zoe.sees("No table has that code")
    await zoe.press("j")
    await zoe.type(code.lower())
    await zoe.sees("Free seat")
    await zoe.press("b")
    await zoe.sees("Only the table's host")
    await anna.click_on("Add a bot")
    await anna.sees("Everyone is here. Press s")

    await anna.press("home", "down", "x")
    await zoe.sees("The host has removed you")
    await anna.sees("Free seat")
    await anna.press("s")
    assert [seat.name for seat in (await anna.is_at(LiveMatchScreen)).model.view.seats] == [
        "Anna",
        "Bot 1",
    ]

    await anna.press("q", "down", "enter")
    await anna.click_on("Back to your seat")
    await anna.is_at(LiveMatchScreen)


async def test_quitting_from_a_waiting_room_frees_the_seat_at_once(apps, server):
    anna = await apps.connect(server, "Anna", entrance=Create("Friday", Setup("nop", 3)))
    await anna.sees("1/3")
    zoe = await apps.connect(server, "Zoë", entrance=Join("Friday"))
    await zoe.sees("2/3")
    await anna.sees("2/3")
    await zoe.press("ctrl+c")
    await zoe.close()
    await anna.stops_seeing("Zoë")
    assert "1/3" in anna.text


async def test_keys_that_arrive_in_one_burst_keep_their_order(apps, server):
    anna = await in_lobby(apps, server, "Anna")
    for key in ("c", *"hex", "backspace", *"llo", "enter", "x"):
        anna.app.post_message(key_event(key))
    await anna.sees("Anna: hello ")


async def test_a_refused_table_keeps_what_was_filled_in(apps, server):
    await apps.headless(server, "Zoë", Create("Friday", Setup("nop")))
    anna = await in_lobby(apps, server, "Anna")
    await anna.sees("Friday")
    await anna.press("n", "right", "end", "enter")
    await anna.type("friday")
    await anna.press("enter")
    await anna.sees("There is already a table called Friday")
    await anna.press("n")
    assert re.search(r"Game .* Vaticano", anna.text) and re.search("Table name +friday", anna.text)


async def test_the_cursor_stays_on_its_table_when_others_appear(apps, server):
    anna = await in_lobby(apps, server, "Anna")
    await apps.headless(server, "Zoë", Create("First", Setup("nop", 4)))
    await anna.sees("First")
    await apps.headless(server, "Bruno", Create("Second", Setup("nop", 4)))
    await anna.sees("Second")
    await anna.press("w")
    await anna.sees("NOP · First")
    await anna.press("j")
    await anna.sees("Anna  you")


async def test_one_who_resigns_from_a_match_that_goes_on_watches_it(apps, server):
    await apps.headless(server, "Zoë", Create("Friday", Setup("nop", 3, 1)))
    anna = await in_lobby(apps, server, "Anna")
    await anna.click_on("Join  Watch")
    screen = await anna.is_at(LiveMatchScreen)
    await anna.press("q", "end", "enter")
    await anna.until(lambda: screen.model.view.seat is None, "the seat to be given up")
    await anna.press("q")
    await anna.sees("Enter Watch")

    await anna.close()
    anna = await apps.connect(server, "Anna")
    await anna.sees("Enter Watch")
    assert "Back to your seat" not in anna.text


async def test_a_paused_server_is_a_banner_over_a_locked_table(apps, server):
    anna = await apps.connect(server, "Anna", entrance=Create("", Setup("nop", 2, 1)))
    screen = await anna.is_at(LiveMatchScreen)
    session = screen.model.state.session
    session.receive(pack(Paused(Refused.of(NopError("The disk is full.")))))
    await anna.sees("The disk is full.")
    assert not screen.model.view.legal
    session.receive(pack(Paused()))
    await anna.stops_seeing("The disk is full.")
    assert screen.model.view.legal


async def test_a_muted_player_is_not_heard_in_the_lobby_or_at_the_table(apps, server):
    anna, zoe = await in_lobby(apps, server, "Anna"), await apps.headless(server, "Zoë")
    zoe.send(Say("first"))
    await anna.sees("Zoë: first")
    await anna.press("m", "enter", "escape")
    assert "first" not in anna.text

    zoe.send(Join("Friday", setup=Setup("nop", 2)))
    await anna.click_on("Join  Watch")
    log = (await anna.is_at(LiveMatchScreen)).table.model.log
    zoe.send(Say("second"))
    await anna.until(lambda: anna.app.screen.model.state.chat._lines[True], "the line to arrive")
    await anna.press("m")
    assert re.search("Zoë .* muted", anna.text)
    await anna.press("escape", "c")
    await anna.type("/unmute zoë")
    zoe.send(Say("third"))
    await anna.sees("Zoë: third")
    assert not any("second" in line or "/unmute" in line for line, *_rest in log.backwards())


async def test_hostile_names_and_chat_stay_text_on_every_screen(apps, server):
    name = "[@click=app.quit][/"
    await apps.headless(server, name, Create("[/] [b]\x1b[2J\u202e", Setup("nop", 3)))
    anna = await in_lobby(apps, server, "Anna")
    await anna.sees("[/] [b][2J")
    await anna.press("c")
    anna.app.post_message(events.Paste(HOSTILE))
    await anna.sees(SHOWN)
    await anna.press("enter")
    await anna.click_on(f"Anna: {SHOWN}")
    await anna.press("escape", "m")
    await anna.click_on(f"› {name}")
    await anna.press("escape", "enter")
    await anna.sees("--table '[/] [b][2J'")
    await anna.click_on(name)

    twin = await apps.connect(server, name, machine="headless")
    await twin.click_on(f"{name} is already")
    for person in (anna, twin):
        assert not has_exited(person.app) and not {"\x1b", "\u202e"} & set(person.text)


async def test_an_idle_lobby_with_the_chat_open_runs_no_timer(apps, server):
    anna = await in_lobby(apps, server, "Anna")
    await anna.press("c", "h", "i")
    assert not any(map(running_timers, anna.app.screen.children))


async def test_someone_who_is_removed_while_typing_keeps_the_line_and_the_keys(apps, server):
    zoe = await apps.headless(server, "Zoë", Create("Friday", Setup("nop", 3)))
    server.wait_for_log("created")
    anna = await apps.connect(server, "Anna", entrance=Join("Friday"))
    await anna.sees("2/3")
    await anna.press("c", *"wat", "left")
    zoe.send(Remove("Anna"))
    await anna.sees("The host has removed you")
    await anna.press("i", "end", *" 1")
    assert "To the lobby  wait 1" in anna.text
