"""One player on many devices."""

import pytest

from nopcore.link_codes import LINK_CODE_SECONDS
from nopcore.protocol.admin import Ban, Mute
from nopcore.protocol.players import (
    AskCodeFor,
    AskDevices,
    Devices,
    LinkDevice,
    Rename,
    Unlink,
)
from nopcore.protocol.replies import History
from nopcore.protocol.requests import AskHistory, Join, Relay, Say, Setup
from nopserver.lobby.linking import CHANGES_PER_ADDRESS, MOST_DEVICES
from tests.nopserver.players.linking import code_of, link
from tests.nopserver.players.matches import beat, profile, sit, standings
from tests.world import World

WRONG = "AAA-AAA-AAA"


@pytest.fixture
def world(tmp_path):
    world = World(tmp_path, door_token="token")
    yield world
    world.journal.close()


def devices(window):
    assert window.ask(AskDevices()) is None
    return sorted(device.id for device in window.heard(Devices)[-1].devices)


def history(window):
    window.ask(AskHistory())
    return [past.match for past in window.heard(History)[-1].matches]


def guest(world, key, code, name="Anna", **how):
    return world.arrive(name, key=key, relay=Relay("token", "10.0.0.9", code), **how)


def test_a_code_brings_the_seat_the_ratings_and_the_history_to_another_device(world):
    anna, bo = world.arrive("Anna"), world.arrive("Bo")
    first = beat(anna, bo)
    sit([anna, bo], target="3")
    hand, code = anna.view.private, code_of(anna)
    assert "link" in world.arrive("Anna", key="phone").failure.values
    phone = world.arrive("Whoever", key="phone", link=code.lower().replace("-", " "))
    anna.drop()
    world.restart()
    phone.ask(Join(*phone.session.welcome.tables))
    assert (phone.session.name, phone.view.private) == ("Anna", hand)
    world.play([phone, bo])
    assert (phone.finished.doubt.code, phone.finished.ratings[0][0]) == ("dealt-elsewhere", 1103)
    assert history(phone) == [phone.match, first]
    assert (sorted(standings(bo)), devices(phone)) == (["Anna", "Bo"], [anna.key, "phone"])


def test_a_code_works_once_for_ten_minutes_and_until_the_next(world):
    anna, bo, cy = map(world.arrive, ("Anna", "Bo", "Cy"))
    replaced, used = code_of(anna), code_of(anna)
    assert anna.ask(LinkDevice(used)).code == link(bo, replaced).code == "link"
    world.wait(LINK_CODE_SECONDS - 1)
    assert (link(bo, used), link(cy, used).code) == (None, "link")
    lapsed = code_of(anna)
    world.wait(LINK_CODE_SECONDS)
    assert (link(cy, lapsed).code, bo.session.name, cy.session.name) == ("link", "Anna", "Cy")


def test_guesses_are_slowed_by_address_across_keys_and_both_ways_in(world):
    code, guesses = code_of(world.arrive("Anna", address="10.0.0.2")), 0
    inside = world.arrive("Mallory")
    for second in range(300):
        outside = world.arrive("M", key=f"key {second}", link=WRONG)
        answers = str(outside.failure), inside.ask(LinkDevice(WRONG)).message
        guesses += sum("That code is wrong" in answer for answer in answers)
        world.windows.remove(outside)
        world.wait(1)
    assert 5 < guesses < 16
    assert "Too many wrong codes" in inside.ask(LinkDevice(code)).message
    assert world.arrive("Anna", key="phone", address="10.0.0.3", link=code).failure is None


def test_a_code_is_no_way_round_the_password(tmp_path):
    world = World(tmp_path, password="sesame")
    code = code_of(world.arrive("Anna", password="sesame"))
    assert world.arrive("Anna", key="phone", link=code).failure.code == "password"
    assert world.arrive("Anna", key="phone", password="sesame", link=code).failure is None
    world.journal.close()


def test_nor_round_a_ban_or_a_mute(world):
    anna, bo, cy = map(world.arrive, ("Anna", "Bo", "Cy"))
    code = code_of(anna)
    world.nopadmin(Ban("Anna"))
    assert world.arrive("Anna", key="phone", link=code).failure.code == "banned"
    world.nopadmin(Mute("Bo"))
    assert link(bo, code_of(cy), merge=True) is None
    assert bo.ask(Say("hello")).code == "muted"


def test_a_new_key_gets_in_under_a_known_name_and_is_told_until_it_has_played(world):
    anna, bo = world.arrive("Anna"), world.arrive("Bo")
    beat(anna, bo)
    anna.drop()
    other = world.arrive("anna", key="other")
    assert (other.session.name, other.session.welcome.known_name) == ("anna", "Anna")
    beat(other, bo)
    world.restart()
    assert other.session.welcome.known_name == bo.session.welcome.known_name == ""


def test_one_who_links_at_a_waiting_table_sits_there_again_as_their_player(world):
    anna = world.arrive("Anna")
    phone, bo = world.seat("Phone", "Bo", seats=3)
    assert link(phone, code_of(anna)) is None
    assert sorted(seat.name for seat in bo.table.seats) == ["Anna", "Bo"]
    assert phone.table == bo.table


@pytest.mark.parametrize("resigned", [False, True])
def test_one_who_is_in_a_match_must_finish_it_first(world, resigned):
    code, (di, *others) = code_of(world.arrive("Anna")), world.seat("Di", "Bo", "Cy", target=3)
    if resigned:
        di.session.resign()
    assert "a match to finish as Di" in link(di, code, merge=True).message
    world.play(others if resigned else [di, *others])
    assert (link(di, code, merge=True), di.session.name) == (None, "Anna")


def test_two_players_become_one_only_when_asked_and_are_rated_as_one(world, tmp_path):
    old, bo, cy = world.arrive("Anna", key="old"), world.arrive("Bo"), world.arrive("Cy")
    numbers = [beat(old, bo)]
    old.drop()
    new = world.arrive("Anna", key="new")
    numbers += [beat(cy, new)]
    old.connect()
    numbers += [beat(old, new)]
    before, code = standings(bo), code_of(new)
    assert link(old, code).code == "merge" and standings(bo) == before
    assert link(old, code, merge=True) is None
    world.restart()

    (tmp_path / "one").mkdir()
    one = World(tmp_path / "one")
    anna = one.arrive("Anna")
    beat(anna, one.arrive("Bo"))
    beat(one.arrive("Cy"), anna)
    assert standings(bo) == {
        "Anna": standings(anna)["Anna"],
        "Bo": before["Bo"],
        "Cy": before["Cy"],
    }
    assert profile(old).trend == profile(anna).trend
    assert history(old) == history(new) == numbers[::-1]
    for number in numbers:
        world.server.ratings.void(number)
    assert standings(bo) == {}
    one.journal.close()


@pytest.mark.parametrize("lost", ["first", "second"])
def test_an_unlinked_device_is_told_and_is_a_stranger_from_then_on(world, lost):
    windows = {"first": world.arrive("Anna", key="first")}
    number = beat(windows["first"], bo := world.arrive("Bo"))
    windows["second"] = world.arrive("Anna", key="second", link=code_of(windows["first"]))
    gone, (anna,) = windows.pop(lost), windows.values()
    spare = code_of(gone)
    assert bo.ask(Unlink(lost)).code == "link"
    assert anna.ask(Unlink(lost)) is None and gone.connection is None
    gone.connect()
    world.settle()
    assert gone.failure.code == "unlinked"
    assert world.arrive("X", key=lost, link=spare).failure.code == "link"
    assert anna.ask(Unlink(anna.key)).code == "link"
    world.restart()
    stranger = world.arrive("Eve", key=lost)
    assert (stranger.session.name, history(stranger), history(anna)) == ("Eve", [], [number])
    assert (link(stranger, code_of(anna)), history(stranger)) == (None, [number])


def test_a_door_guests_code_lasts_until_that_device_is_unlinked(world):
    phone = guest(world, "phone", "f2cmqx5p")
    beat(phone, world.arrive("Bo"))
    world.restart(down_for=10 * LINK_CODE_SECONDS)
    for key in "laptop", "desktop":
        laptop = world.arrive("Anna", key=key, link="F2CM-QX5P")
    assert devices(laptop) == ["desktop", "laptop", "phone"]
    laptop.ask(Unlink("phone"))
    assert world.arrive("Anna", key="fourth", link="f2cmqx5p").failure.code == "link"


def test_guests_devices_make_way_at_the_limit_and_others_do_not(world):
    anna = world.arrive("Anna")
    guest(world, "phone", "f2cmqx5p", link=code_of(anna)).drop()
    for number in range(MOST_DEVICES):
        world.wait(1)
        last = world.arrive("Anna", key=f"laptop {number}", link=code_of(anna))
    assert "Unlink one first" in str(last.failure)
    assert len(devices(anna)) == MOST_DEVICES and "phone" not in devices(anna)


def test_the_host_gets_a_code_for_one_who_lost_their_device_and_it_is_not_logged(world, caplog):
    caplog.set_level("INFO")
    number = beat(anna := world.arrive("Anna"), bo := world.arrive("Bo"))
    anna.drop()
    assert bo.ask(AskCodeFor("Anna")).code == "role"
    new = world.arrive("Anna", key="new")
    code = world.nopadmin(AskCodeFor("anna")).code
    assert (link(new, code), history(new)) == (None, [number])
    assert "A code was made for Anna" in caplog.text and code[:7] not in caplog.text


def test_a_new_name_keeps_everything_on_every_device_and_frees_the_old(world):
    anna, bo = world.arrive("Anna"), world.arrive("Bo")
    number, before = beat(anna, bo), standings(bo)
    phone = world.arrive("Anna", key="phone", link=code_of(anna))
    phone.ask(Join("T", setup=Setup("nop", 2)))
    assert (anna.ask(Rename("bo")).code, anna.ask(Rename("Annie"))) == ("name", None)
    world.wait(1)
    assert anna.session.name == phone.table.seats[0].name == "Annie"
    world.restart()
    assert (standings(bo)["Annie"], history(phone)) == (before["Anna"], [number])
    assert profile(bo).latest[0].against == ("Annie",)
    assert world.arrive("Anna", key="another").session.welcome.known_name == ""


def test_one_address_cannot_take_names_without_end(world):
    most, seconds = CHANGES_PER_ADDRESS
    refusals = [world.arrive(f"P{n}").ask(Rename(f"Name {n}")) for n in range(most + 1)]
    assert [refusal and refusal.code for refusal in refusals] == [None] * most + ["rate"]
    world.wait(seconds)
    assert world.windows[-1].ask(Rename("Late")) is None


def test_nothing_is_linked_while_the_server_cannot_store(world):
    anna, bo = world.seat("Anna", "Bo")
    code = code_of(anna)
    world.fill_disk()
    next(window for window in (anna, bo) if window.view.legal).move()
    assert world.arrive("Anna", key="phone", link=code).failure.code == "paused"
    world.fill_disk(False)
    world.wait(5)
    assert world.arrive("Anna", key="phone", link=code).failure is None
