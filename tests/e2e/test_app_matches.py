"""Whole matches in the real app, against the real `nopserver`."""

import asyncio

from nopclient.tui.online.match import LiveMatchScreen
from nopclient.tui.online.result import ResultScreen
from nopclient.tui.replay.screen import ReplayScreen
from nopcore.protocol.requests import Create, Join, Setup
from tests.nopclient.tui.apps import play_out
from tests.nopclient.tui.conftest import apps  # noqa: F401
from tests.nopclient.tui.nop.moves import play_by_keys
from tests.nopclient.tui.vaticano.moves import move_by_keys, move_by_mouse
from tests.processes import PATIENCE

# ruff: noqa: F811

SHORT = {"target": "3", "pace": "0"}


async def arrive(apps, server, name):
    person = await apps.connect(server, machine=name)
    await person.sees("What should other players call you?")
    await person.type(name)
    await person.sees(f"Playing as {name}")
    return person


async def test_two_friends_meet_in_the_lobby_and_play_nop_and_a_rematch_by_keys(apps, server):
    anna, zoe = await arrive(apps, server, "Anna"), await arrive(apps, server, "Zoë")
    await anna.press("n", "down", "down", "down", *["left"] * 6, "enter")
    await anna.sees("Waiting for 1 more player")
    await zoe.sees("Enter Join")
    await zoe.press("enter")

    hers, his = await asyncio.gather(anna.play(play_by_keys), zoe.play(play_by_keys))

    assert hers.public == his.public and max(hers.public.scores) >= 4
    assert (hers.seat, his.seat) == (0, 1)
    winner, loser = (anna, zoe) if hers.winners == (0,) else (zoe, anna)
    for person in (anna, zoe):
        await person.sees("Fair deal")
        assert "Rating" in person.text
        assert len(list(person.app.profile.path.glob("records/*.json"))) == 1
    assert "You win!" in winner.text
    assert f"{hers.seats[hers.winners[0]].name} wins!" in loser.text

    await anna.press("r")
    await anna.sees("Waiting for Zoë.")
    await zoe.sees("wants a rematch")
    await zoe.press("r")
    for person in (anna, zoe):
        assert (await person.is_at(LiveMatchScreen)).model.view.seq == 0


async def test_two_friends_play_vaticano_by_keys_from_quick_play_to_the_leaderboard(apps, server):
    anna, zoe = await arrive(apps, server, "Anna"), await arrive(apps, server, "Zoë")
    await anna.press("2")
    await anna.sees("Free seat")
    await zoe.press("2")

    view, _ = await asyncio.gather(anna.play(move_by_keys), zoe.play(move_by_keys))

    assert view.game.name == "vaticano" and len(view.winners) == 1
    await anna.is_at(ResultScreen)
    await anna.press("q")
    await anna.sees("Quick play")
    await anna.press("l")
    await anna.sees("Leaderboard: Vaticano")
    await anna.sees(f"1  {view.seats[view.winners[0]].name}")
    await anna.press("escape", "h")
    await anna.sees("★")
    await anna.press("enter")
    assert (await anna.is_at(ReplayScreen)).model.timeline.last == view.seq


async def test_a_game_of_vaticano_needs_only_the_mouse(apps, server, monkeypatch):
    monkeypatch.setenv("LOGNAME", "marta")
    marta = await apps.connect(server)
    await marta.click_on("OK")
    await marta.click_on("New table")
    await marta.click_on("Game  ")
    await marta.click_on("Bots  ")
    while "none" not in next(line for line in marta.text.split("\n") if "Bot pace" in line):
        await marta.click_on("Bot pace")
    await marta.click_on("Create the table")

    view = await marta.play(move_by_mouse, until=lambda view: any(view.public.wins))

    assert [seat.name for seat in view.seats] == ["Marta", "Bot 1"]
    await marta.click_on("q Leave")
    await marta.click_on(" Resign ")
    await marta.sees("Bot 1 wins!")


async def test_a_spectator_comes_mid_match_sees_no_hand_and_stays_for_the_result(apps, server):
    player = await apps.headless(server, "Anna", Create("Friday", Setup("nop", 2, 1, SHORT)))
    zoe = await apps.connect(server, "Zoë")
    await zoe.sees("playing")
    await zoe.press("w")
    view = (await zoe.is_at(LiveMatchScreen)).model.view
    assert (view.seat, view.private) == (None, None)

    finished = await play_out(player)
    await player.aclose()

    await zoe.is_at(ResultScreen)
    await zoe.sees(f"{finished.view.seats[finished.view.winners[0]].name} wins!")
    await zoe.until(lambda: zoe.app.screen.state.table is None, "the table to close")
    assert "Fair deal" in zoe.text and "Rematch" not in zoe.text
    await zoe.press("q")
    await zoe.sees("No table yet")


async def test_a_lost_server_is_a_banner_and_the_match_goes_on_when_it_is_back(apps, server):
    anna = await apps.connect(server, "Anna", entrance=Join("T", setup=Setup("nop", 2, 1, SHORT)))
    await anna.play(play_by_keys, until=lambda view: view.seq >= 2)
    screen = anna.app.screen

    server.kill()
    await anna.sees("The connection is lost")
    assert anna.app.screen is screen and not screen.model.view.legal
    await asyncio.to_thread(server.start)
    await anna.stops_seeing("The connection is lost")

    await anna.play(play_by_keys)
    await anna.sees("Fair deal")


async def test_a_solo_match_is_set_up_left_and_resumed_from_the_start_screen(apps):
    anna = await apps.start()
    await anna.press("s")
    await anna.sees("call you?")
    await anna.type("Anna")
    await anna.sees("Start the match")
    await anna.press("down", "left", "enter")
    before = await anna.play(play_by_keys, until=lambda view: view.answered[0])
    assert len(before.seats) == 2
    await anna.press("q", "down", "enter")

    await anna.sees("Learn to play")
    await anna.press("s")
    await anna.sees("Go on with NOP solo")
    await anna.press("enter")

    after = (await anna.is_at(LiveMatchScreen)).model.view
    assert after.answered[0] == 1 and after.private.reserve == before.private.reserve


async def test_the_start_screen_offers_a_solo_match_begun_in_a_second_window(
    apps, program, monkeypatch
):
    monkeypatch.setenv("NOP_HOME", str(apps.profile("fresh").path))
    windows = []
    for game in ("nop", "vaticano"):
        windows.append(program("solo", "--name=Anna", f"--game={game}", answering=False))
        windows[-1].next("view")
    for window in windows:
        window.process.stdin.close()
        window.process.wait(PATIENCE)

    anna = await apps.start()
    await anna.press("s")
    await anna.sees("call you?")
    await anna.type("Anna")
    await anna.sees("Go on with NOP solo")
    await anna.sees("Go on with Vaticano solo")
    await anna.press("down", "enter")

    assert (await anna.is_at(LiveMatchScreen)).model.view.game.name == "vaticano"
