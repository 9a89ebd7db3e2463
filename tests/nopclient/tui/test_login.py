"""Getting in: names, passwords, a second window, and what ends the app at once."""

import re
from dataclasses import replace

import pytest

from nopclient.tui.online.match import LiveMatchScreen
from nopcore.protocol.requests import Create, Join, Setup

AGAINST_A_BOT = Join("Friday", setup=Setup("nop", 2, 1))


async def test_a_second_terminal_joins_as_someone_else_by_pressing_enter(apps, server):
    first = await apps.connect(server, "Anna", machine="laptop")
    await first.sees("Quick play")
    second = await apps.connect(server, machine="laptop")
    await second.sees("Anna is already on this server")
    await second.press("escape", "enter")
    await second.sees("Anna 2")
    await second.type("Zoë")
    await second.sees("Playing as Zoë")
    await first.sees("● Zoë")
    assert apps.profile("laptop").settings.current.name == "Anna"

    await second.close()
    third = await apps.connect(server, machine="laptop")
    await third.click_on("Join as Zoë")
    await third.sees("Playing as Zoë")


async def test_a_second_terminal_can_take_the_seat_over_and_the_first_is_told(apps, server):
    first = await apps.connect(server, "Anna", entrance=AGAINST_A_BOT)
    hand = (await first.is_at(LiveMatchScreen)).model.view.private
    second = await apps.connect(server, "Anna")
    await second.click_on("Take over here as Anna")
    assert (await second.is_at(LiveMatchScreen)).model.view.private == hand
    await first.sees("Another window of yours has taken over")
    await first.press("enter")
    await first.sees("Back to your seat")


async def test_a_typed_name_that_will_not_do_is_asked_again_and_never_remembered(apps, server):
    await apps.headless(server, "Anna")
    late = await apps.connect(server)
    await late.sees("call you?")
    await late.press("escape")
    await late.type("Bot 1")
    await late.sees("kept for bots")
    await late.press("ctrl+u")
    await late.type("anna")
    await late.sees("already called Anna. Is that you?")
    await late.press("enter")
    await late.sees("anna 2")
    assert apps.profile("fresh").settings.current.name == ""
    await late.press("enter")
    await late.sees("Playing as anna 2")
    assert apps.profile("fresh").settings.current.name == "anna 2"


async def test_another_laptop_under_ones_own_name_is_linked_and_follows_a_rename(apps, server):
    old = await apps.connect(server, "Anna", machine="old")
    await old.sees("Quick play")
    await old.press("+")
    await old.click_on("Your name and devices")
    await old.click_on("Link another device")
    await old.sees("It works once")
    code = re.search(r"\w{3}-\w{3}-\w{3}", old.text)[0]
    new = await apps.connect(server, "Anna", machine="new")
    await new.click_on("Yes, link this device")
    await new.type("AAA")
    await new.sees("That code is wrong")
    await new.type(code)
    await new.sees("Playing as Anna")
    await old.sees("The other device is linked.")
    await old.press("escape")
    await old.click_on("Change your name")
    await old.type("Annie")
    await new.sees("Playing as Annie")
    assert apps.profile("new").secret_key("Annie") == apps.profile("new").secret_key("Anna")


async def test_a_password_is_asked_until_it_is_right_and_is_never_shown(
    apps, start_server, tmp_path
):
    (file := tmp_path / "password").write_text("sesame")
    server = start_server("--password-file", file)
    anna = await apps.connect(server, "Anna")
    await anna.sees("This server has a password")
    await anna.type("barley")
    await anna.sees("That is not the password")
    await anna.press(*"sesame")
    assert "sesame" not in anna.text
    await anna.press("enter")
    await anna.sees("Quick play")

    script = await apps.connect(server, "Zoë", address=replace(server.address, password="barley"))
    await script.exits()
    assert script.app.failure.code == "password"


async def test_what_the_command_line_asked_for_and_cannot_have_ends_the_app(apps, server):
    await apps.headless(server, "Anna", AGAINST_A_BOT)
    server.wait_for_log("created")
    for name, entrance, code in (("Bot 1", None, "name"), ("Zoë", Join("Friday"), "full")):
        person = await apps.connect(server, name, entrance=entrance)
        await person.exits()
        assert (person.app.failure.code, person.app.return_code) == (code, 1)


@pytest.mark.parametrize(
    ("setup", "cause"),
    [(Setup("nop", options={"target": "99"}), "3 to 30"), (Setup("vaticano", 3), "exactly 2")],
)
async def test_a_wrong_flag_is_told_before_a_name_is_asked(apps, server, setup, cause):
    person = await apps.connect(server, entrance=Create("", setup))
    await person.exits()
    assert cause in str(person.app.failure)


async def test_a_guest_gets_another_name_a_code_and_no_way_to_the_host(apps, server, monkeypatch):
    monkeypatch.setenv("NOP_GUEST_CODE", "K7QM2X")
    await apps.headless(server, "Anna")
    guest = await apps.connect(server, "Anna", guest=True)
    await guest.click_on("No, choose another name")
    await guest.sees("call you?")
    await guest.type("Zoë")
    await guest.sees("Zoë+K7QM2X")
    await guest.press("o")
    assert "Theme" in guest.text and "Name" not in guest.text
    await guest.press("escape", "1")
    await guest.sees("Free seat")
    assert "Zoë+K7QM2X" in guest.text and "127.0.0.1" not in guest.text
    await guest.press("b")
    await guest.is_at(LiveMatchScreen)
    await guest.press("q", "end", "enter")
    await guest.sees("Fair deal")
    assert "Record" not in guest.text and "/" not in guest.text
    await guest.press("q")
    await guest.sees("Quick play")
    await guest.press("q")
    await guest.exits()
    assert guest.app.return_code == 0 and not guest.app.settings.current.recent
