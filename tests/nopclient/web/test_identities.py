"""What the door stores of its guests, and how passwords and codes let them in."""

import errno
import json
import re
import stat

import pytest

from tests.nopclient.web.sockets import until

PROXY = "http://cards.example/"
NOT_STORED = "The host could not store your data."


def names(host):
    return {json.loads((path / "settings.json").read_text())["name"] for path in host.stored()}


async def all_go_home(host, *pages):
    for page in pages:
        await page.close()
    await until(lambda: not any(guest.pages for guest in host.door.guests))
    await host.wait(3600)
    await until(lambda: not any(guest.busy for guest in host.door.guests))
    await host.wait(1)


async def code_of(page):
    await page.do("open", "menu")
    return re.search(r'id="my-code"[^>]*>([^<]+)', page.html)[1]


async def recover(phone, code):
    page = await phone.open()
    await page.do("link", code, "")
    await page.until(lambda: 'id="come-in"' not in page.html)
    return page


def fill_disk(monkeypatch):
    def no_room(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("nopcore.files.sync_to_disk", no_room)


async def test_nothing_is_stored_until_a_guest_is_in_and_never_a_cookie_or_password(start_host):
    host = await start_host(password="sesame")
    page, screen = await host.phone().open(), await host.phone().open("/screen-ws")
    await page.do("enter", "Anna", "wrong")
    await page.sees("not the password")
    await screen.do("enter", "", "sesame")
    await screen.sees("Scan this to play")
    await host.wait(1)
    assert host.stored() == []
    await page.do("enter", "Anna", "sesame")
    await page.is_at("lobby")
    (file,) = host.folder.glob("web-guests/*/guest.json")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert not re.search(f"sesame|{page.phone.cookie.value}", file.read_text())
    keys = {"secret", "code", "cookie", "admitted", "played", "seen", "place"}
    assert set(json.loads(file.read_text())) == keys


async def test_one_who_has_played_never_makes_way_for_one_who_has_not(start_host):
    host = await start_host(identities=2)
    await all_go_home(host, *await host.seat("Anna", "Bea"))
    await host.wait(365 * 24 * 3600)
    for name in ("Cleo", "Dino", "Elio"):
        await all_go_home(host, await host.guest(name))
    assert names(host) == {"Anna", "Bea", "Dino", "Elio"}


async def test_a_player_whose_match_may_be_adjourned_is_the_last_to_make_way(start_host):
    host = await start_host(identities=2)
    await all_go_home(host, *await host.seat("Anna", bots=1))
    pages = await host.seat("Bea", "Cleo", table="Other")
    host.named("Bea").visit.match.resign()
    for page in pages:
        await page.sees("MATCH OVER")
    await all_go_home(host, *pages)
    await host.wait(30 * 24 * 3600)
    await host.guest("Dino")
    assert "Anna" in names(host) and len(names(host)) == 3


async def test_a_player_makes_way_for_players_only_after_a_day(start_host):
    host = await start_host(identities=1)
    await all_go_home(host, *await host.seat("Anna", "Bea"))
    page = await host.phone().open()
    await page.do("enter", "Cleo", "")
    await page.sees("The server is full")
    await host.wait(24 * 3600)
    await page.do("enter", "Cleo", "")
    await page.is_at("lobby")
    assert len(names(host)) == 2 and "Cleo" in names(host)


@pytest.mark.parametrize(
    "damage", ["", "[]", '{"secret":"AAAA","code":"A"}', '{"x":' + "[" * 9999], ids=range(4)
)
async def test_a_damaged_guest_file_is_left_alone_and_costs_nobody_else(host, caplog, damage):
    anna = await host.guest("Anna")
    (file,) = host.folder.glob("web-guests/*/guest.json")
    bea = await host.guest("Bea")
    file.write_text(damage)
    await host.open_door()
    await (await bea.phone.open()).is_at("lobby")
    page = await anna.phone.open()
    await page.do("enter", "Annie", "")
    await page.is_at("lobby")
    assert file.read_text() == damage and f"{file} is damaged" in caplog.text


async def test_on_a_full_disk_known_guests_play_and_new_ones_are_told(host, monkeypatch):
    anna, _ = await host.seat("Anna", "Bea")
    code = await code_of(anna)
    fill_disk(monkeypatch)
    await host.open_door()
    anna = await anna.phone.open()
    await anna.is_at("match")
    await anna.do("set", "settings", "bell", 0)
    await anna.take_turn()
    for intent in (("enter", "Cleo", ""), ("link", code, "")):
        page = await host.phone().open()
        await page.do(*intent)
        await page.sees(NOT_STORED)
        assert str(host.folder) not in "".join(page.frames + anna.frames)
    assert len(host.stored()) == 2


async def test_wrong_passwords_make_only_their_own_address_wait(start_host):
    host = await start_host(password="sesame", url=PROXY)
    for guess in range(20):
        page = await host.phone(X_Forwarded_For=f"1.1.1.{guess}, 10.0.0.1").open()
        await page.do("enter", "Mallory", "wrong")
        await page.sees("password. Ask" if guess < 5 else "password")
        await page.until(lambda page=page: 'class="trouble"' in page.html)
        if "Too many wrong passwords" in page.text:
            break
    else:
        pytest.fail("no guess had to wait")
    await host.guest("Anna", "sesame", X_Forwarded_For="10.0.0.2")


async def test_the_password_is_asked_once_and_again_when_it_has_changed(start_host):
    host = await start_host(password="sesame")
    phone = (await host.guest("Anna", "sesame")).phone
    await host.restart("sesame")
    await (await phone.open()).is_at("lobby")
    await (await phone.open("/screen-ws")).sees("Scan this to play")
    await host.restart("barley")
    page, screen = await phone.open(), await phone.open("/screen-ws")
    for typed, answer in (("", "has a password"), ("sesame", "not the password")):
        await page.do("enter", "Anna", typed)
        await page.sees(answer)
    assert 'id="password"' in screen.html and not host.server.roster.online
    await page.do("enter", "Anna", "barley")
    await page.is_at("lobby")


async def test_a_guests_own_code_brings_them_back_to_their_seat_also_after_a_restart(host):
    anna, _ = await host.seat("Anna", "Bea")
    code, turn = await code_of(anna), anna.fact("turn")
    await anna.close()
    await host.restart("")
    for typed in (code, f" {code.lower().replace('-', ' ')}"):
        page = await recover(host.phone(), typed)
        await page.is_at("match")
        assert page.fact("turn") == turn != ""


async def test_a_second_phone_under_a_name_in_use_is_asked_and_linked_by_a_fresh_code(start_host):
    host = await start_host(password="sesame")
    anna = await host.guest("Anna", "sesame")
    await anna.do("more", "devices")
    await anna.sees("Link another device")
    await anna.do("panel", "link")
    await anna.sees("It works once")
    code = re.search(r'class="code"[^>]*>([^<]+)', anna.html)[1]
    page = await host.phone(User_Agent="Mozilla/5.0 (Linux; Android 14)").open()
    await page.do("enter", "Anna", "sesame")
    await page.sees("Is that you?")
    await page.do("open", "link")
    await page.do("link", code, "wrong")
    await page.sees("not the password")
    await page.do("link", code, "sesame")
    await page.sees("Playing as Anna")
    await anna.sees("The other device is linked.")
    await anna.do("back")
    await anna.sees("Browser, Android")


async def test_wrong_codes_make_only_their_own_address_wait(host):
    code = await code_of(await host.guest("Anna"))
    for guess in range(20):
        page = await host.phone("127.0.0.2").open()
        await page.do("link", "AAA-AAA-AAA", "")
        await page.sees("That code is wrong" if guess < 5 else "code")
        await page.until(lambda page=page: 'class="trouble"' in page.html)
        if "Too many wrong codes" in page.text:
            break
        await page.close()
    else:
        pytest.fail("no guess had to wait")
    await (await recover(host.phone("127.0.0.3"), code)).sees("Playing as Anna")
