import os

import pytest

from nopclient.storage.guest import GuestProfile
from nopcore.guesses import FREE_GUESSES
from nopserver.guests.config import GuestLimits
from nopserver.guests.ssh.admission import Admission
from nopserver.guests.ssh.folders import GuestFolders, read_code, read_username
from nopserver.guests.ssh.messages import DoorMessage, TurnedAway
from tests.nopcore.records import honest_record
from tests.world import Clock

DAY = 24 * 3600
TERMS = honest_record("nop").transcript.terms


class Someone:
    def __init__(self, address="192.0.2.1", name="", acted=True):
        self.address, self.name, self.acted, self.ended = address, name, acted, None

    def end(self, message):
        self.ended = message


@pytest.fixture
def clock():
    return Clock()


def refusal(attempt, *arguments):
    with pytest.raises(TurnedAway) as caught:
        attempt(*arguments)
    return caught.value.message


def come_and_go(admission, key, plays=False, **who):
    guest = admission.admit(someone := Someone(**who), "", key)
    GuestProfile(guest.folder).secret_key("")
    if plays:
        play_in(guest.folder)
    admission.release(guest, someone)
    return guest


def play_in(folder):
    profile = GuestProfile(folder)
    profile.keep_terms("pledge", TERMS)
    profile.drop_terms("pledge")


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


def test_the_longest_unseen_player_makes_room_but_never_one_in_use_or_seen_today(tmp_path, clock):
    admission = Admission(tmp_path, "", "", GuestLimits(folders=3), clock)
    come_and_go(admission, b"present", plays=True)
    present = admission.admit(Someone(), "", b"present")
    older = come_and_go(admission, None, plays=True)
    clock.now += DAY
    old = come_and_go(admission, b"old", plays=True)
    clock.now += 2 * DAY

    first = come_and_go(admission, None, plays=True)
    assert old.folder.exists() and not older.folder.exists()
    second = come_and_go(admission, None, plays=True)
    assert refusal(admission.admit, Someone(), "", None) is DoorMessage.FULL
    assert set(tmp_path.iterdir()) == {present.folder, first.folder, second.folder}
    assert admission.admit(Someone(), first.code, None) == first


@pytest.mark.parametrize("key", [None, b"anna"])
def test_a_first_visit_with_nothing_done_leaves_nothing(tmp_path, clock, key):
    admission = Admission(tmp_path, "", "", GuestLimits(), clock)
    come_and_go(admission, key, name="Anna", acted=False)
    assert not list(tmp_path.iterdir()) and not admission.has_code_for("Anna")


def test_a_later_visit_with_nothing_done_loses_nothing(tmp_path, clock):
    admission = Admission(tmp_path, "", "", GuestLimits(), clock)
    admission.admit(Someone(), "", b"cut off")
    assert come_and_go(admission, b"cut off", acted=False).folder.exists()
    come_and_go(admission, b"left")
    assert come_and_go(admission, b"left", acted=False).folder.exists()


def test_visitors_who_never_play_push_out_only_each_other_and_are_never_refused(tmp_path, clock):
    admission = Admission(tmp_path, "", "", GuestLimits(folders=2), clock)
    players = [come_and_go(admission, key, plays=True) for key in (b"anna", None)]
    clock.now += 9 * DAY
    admission = Admission(tmp_path, "", "", GuestLimits(folders=2), clock)
    visitors = []
    for _ in range(10):
        clock.now += 1
        visitors.append(come_and_go(admission, None))
    assert set(tmp_path.iterdir()) == {guest.folder for guest in players + visitors[-2:]}


def test_a_folder_from_the_first_release_counts_as_a_players_if_it_holds_a_key(tmp_path, clock):
    played, unsure, empty = (GuestFolders(tmp_path, 1).by_code(c).folder for c in "abc")
    play_in(played)
    GuestProfile(unsure).secret_key("")
    GuestProfile(unsure).settings.change(name="Anna")
    empty.mkdir()
    for folder in (played, unsure, empty):
        os.utime(folder, (0, 0))
    admission = Admission(tmp_path, "", "", GuestLimits(folders=2), clock)
    for _ in range(5):
        come_and_go(admission, None)
    assert played.exists() and unsure.exists() and not empty.exists()
    assert admission.has_code_for("anna")
    assert admission.admit(Someone(), "b", None).folder == unsure


def test_only_a_guest_with_a_code_is_known_by_name(tmp_path, clock):
    admission = Admission(tmp_path, "", "", GuestLimits(), clock)
    come_and_go(admission, b"bruno", name="Bruno")
    (come_and_go(admission, None).folder / "settings.json").write_text("[damaged")
    GuestProfile(come_and_go(admission, None, name="Zoë").folder).settings.change(name="Zoë 2")
    admission = Admission(tmp_path, "", "", GuestLimits(), clock)
    names = ["Bruno", "", "ZOË", "Zoë 2"]
    assert list(filter(admission.has_code_for, names)) == ["ZOË", "Zoë 2"]


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (" F2CMQX5P ", "f2cmqx5p"),
        ("Anna+f2cmqx5p", "f2cmqx5p"),
        ("ssh -p 2222 'Anna Maria+f2cmqx5p@192.0.2.1'", "f2cmqx5p"),
        ("yes", ""),
        ("f2cmqx5ppp", ""),
    ],
)
def test_a_code_is_read_alone_or_from_the_command_that_holds_it(answer, code):
    assert read_code(answer) == code


def test_a_folder_that_cannot_be_made_turns_the_guest_away(tmp_path, clock):
    (tmp_path / "guests").write_text("in the way")
    admission = Admission(tmp_path / "guests", "", "", GuestLimits(), clock)
    assert refusal(admission.admit, Someone(), "", None) is DoorMessage.BROKEN


def test_a_guest_whose_match_may_be_adjourned_is_the_last_to_make_room(tmp_path, clock):
    admission = Admission(tmp_path, "", "", GuestLimits(folders=2), clock)
    waiting = admission.admit(someone := Someone(), "", b"adjourned")
    GuestProfile(waiting.folder).keep_terms("pledge", TERMS)
    admission.release(waiting, someone)
    for days, kept in ((30, True), (30, True), (31, False)):
        come_and_go(admission, None, plays=True)
        clock.now += days * DAY
        come_and_go(admission, None, plays=True)
        assert waiting.folder.exists() == kept
        clock.now += DAY
