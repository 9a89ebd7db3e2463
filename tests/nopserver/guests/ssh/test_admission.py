import pytest

from nopserver.guests.config import GuestLimits
from nopserver.guests.ssh.admission import Admission
from nopserver.guests.ssh.folders import read_username
from nopserver.guests.ssh.messages import DoorMessage, TurnedAway
from nopserver.passwords import FREE_GUESSES
from tests.world import Clock

DAY = 24 * 3600


class Someone:
    def __init__(self, address="192.0.2.1"):
        self.address, self.ended = address, None

    def end(self, message):
        self.ended = message


@pytest.fixture
def clock():
    return Clock()


def refusal(attempt, *arguments):
    with pytest.raises(TurnedAway) as caught:
        attempt(*arguments)
    return caught.value.message


def come_and_go(admission, key):
    guest = admission.admit(someone := Someone(), "", key)
    admission.release(guest, someone)
    return guest


@pytest.mark.parametrize(
    ("username", "name", "code"),
    [
        ("anna", "anna", ""),
        ("Anna Maria+F2CMQX5P", "Anna Maria", "f2cmqx5p"),
        ("C++", "C++", ""),
        ("a+b+f2cmqx5p", "a+b", "f2cmqx5p"),
        ("+f2cmqx5p", "", "f2cmqx5p"),
        ("--json", "--json", ""),
        ("\x1b[2J" + "x" * 50, "[2J" + "x" * 17, ""),
        ("bot 1", "", ""),
    ],
)
def test_a_username_is_a_name_and_perhaps_a_code(username, name, code):
    assert read_username(username) == (name, code)


def test_keys_and_codes_each_lead_to_a_folder_of_their_own_that_outlasts_the_door(tmp_path, clock):
    admission = Admission(tmp_path, "", "", GuestLimits(), clock)
    guests = [come_and_go(admission, key) for key in (b"anna", b"bruno", None, None)]
    assert len({guest.folder for guest in guests}) == 4
    assert all(guest.folder.stat().st_mode & 0o077 == 0 for guest in guests)
    assert guests[2].code not in guests[2].folder.name

    admission = Admission(tmp_path, "", "", GuestLimits(), clock)
    assert admission.admit(Someone(), "", b"anna") == guests[0]
    assert admission.admit(Someone(), guests[2].code, b"bruno") == guests[2]


def test_guessing_codes_is_slowed_down_for_that_address_alone(tmp_path, clock):
    admission = Admission(tmp_path, "", "", GuestLimits(), clock)
    code = come_and_go(admission, None).code
    for _ in range(FREE_GUESSES):
        assert refusal(admission.admit, Someone(), "11111111", None) is DoorMessage.WRONG_CODE
    assert refusal(admission.admit, Someone(), code, None) is DoorMessage.BARRED
    assert admission.admit(Someone("192.0.2.2"), code, None).code == code
    clock.now += 60
    assert admission.admit(Someone(), code, None).code == code


def test_guessing_the_password_is_slowed_down(tmp_path, clock):
    admission = Admission(tmp_path, "", "sesame", GuestLimits(), clock)
    for _ in range(FREE_GUESSES):
        assert refusal(admission.check_password, "192.0.2.1", "guess") is DoorMessage.WRONG_PASSWORD
    with pytest.raises(TurnedAway) as caught:
        admission.check_password("192.0.2.1", "sesame")
    assert caught.value.word("en") == "Too many wrong guesses. Try again in 1 s."


def test_a_guest_who_was_cut_off_gets_back_when_there_is_no_room(tmp_path, clock):
    admission = Admission(tmp_path, "", "", GuestLimits(guests=1), clock)
    guest = admission.admit(before := Someone(), "", b"anna")
    admission.admit(Someone(), "", b"anna")
    assert before.ended is DoorMessage.REPLACED
    admission.release(guest, before)
    assert refusal(admission.admit, Someone(), "", b"bruno") is DoorMessage.FULL


def test_one_address_cannot_take_every_place_unless_it_is_loopback(tmp_path, clock):
    admission = Admission(
        tmp_path, "", "", GuestLimits(guests_per_address=1, logins_per_address=1), clock
    )
    for address in ("192.0.2.1", "192.0.2.2", "127.0.0.1", "127.0.0.1"):
        admission.admit(Someone(address), "", None)
    assert refusal(admission.admit, Someone("192.0.2.1"), "", None) is DoorMessage.FULL
    assert not admission.has_room_to_log_in("192.0.2.1", ["192.0.2.1"])
    assert admission.has_room_to_log_in("192.0.2.2", ["192.0.2.1"])


def test_the_longest_unseen_folder_makes_room_but_never_one_in_use_or_used_today(tmp_path, clock):
    admission = Admission(tmp_path, "", "", GuestLimits(folders=3), clock)
    present = admission.admit(Someone(), "", b"present")
    older = come_and_go(admission, None)
    clock.now += DAY
    old = come_and_go(admission, b"old")
    clock.now += 2 * DAY

    first = come_and_go(admission, None)
    assert old.folder.exists() and not older.folder.exists()
    second = come_and_go(admission, None)
    assert refusal(admission.admit, Someone(), "", None) is DoorMessage.FULL
    assert set(tmp_path.iterdir()) == {present.folder, first.folder, second.folder}
    assert admission.admit(Someone(), first.code, None) == first


def test_a_folder_that_cannot_be_made_turns_the_guest_away(tmp_path, clock):
    (tmp_path / "guests").write_text("in the way")
    admission = Admission(tmp_path / "guests", "", "", GuestLimits(), clock)
    assert refusal(admission.admit, Someone(), "", None) is DoorMessage.BROKEN
