"""The daily deal, through the model and its files."""

import datetime
import json
import time

import pytest

from nopclient.model.daily.deal import DailyDeal
from nopclient.model.daily.page import DailyPanel
from nopclient.model.daily.tries import DailyTries
from nopclient.model.your_record.own_matches import OwnMatches
from nopclient.storage.daily import MOST_TRIES
from nopclient.storage.guest import GuestProfile
from nopclient.storage.profile import Profile
from nopclient.storage.records import read_record
from nopcore import files
from nopcore.errors import NopError
from nopcore.games import GAMES
from nopcore.protocol.requests import Create, Setup
from nopcore.record import verify
from tests.nopclient.model.practice_tables import play, press, stack_with, text_of

MONDAY = datetime.date(2027, 1, 4)


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "sync_to_disk", lambda descriptor: None)
    return tmp_path / "home"


def page(home, day=0, name="", kind=Profile):
    noon = time.mktime((MONDAY + datetime.timedelta(days=day)).timetuple()) + 12 * 3600
    return stack_with(DailyPanel(DailyTries(kind(home), name, lambda: noon)))


def answer(choice, label):
    next(act for words, _help, act in choice.answers if words == label)()


def give_up(panels, game="nop"):
    answer(press(panels, game).ask_to_leave(), "Give up")
    return panels.top.line


@pytest.mark.parametrize("game", GAMES)
def test_a_try_that_is_left_now_and_then_is_the_same_match_as_anyone_elses(home, game):
    straight = play(press(page(home / "ada", day=2), game))
    while not (resumed := play(press(page(home / "ugo", day=2), game), 7)).over:
        resumed.close()
    assert resumed.match.moves == straight.match.moves


def test_each_date_has_its_own_deal_and_stored_tries_keep_theirs():
    deals = [DailyDeal(MONDAY + datetime.timedelta(days=day), "nop", 1) for day in range(7)]
    assert len({deal.match().private(0) for deal in deals}) == 7
    assert [deal.level for deal in deals[::3]] == ["normal", "skilled", "hard"]
    assert deals[0].match().private(0).cards == (55, 70, 13)


@pytest.mark.parametrize("game", GAMES)
def test_the_first_try_counts_and_later_ones_are_practice(home, game):
    first = play(press(panels := page(home), game), 1)
    first.ask_to_undo()
    assert "a move stands" in first.prompt().text and not first.offers_hint
    play(first).show_result()
    line = panels.top.line
    assert line.startswith(f"{GAMES[game].title} daily 2027-01-04: ")
    assert not [face for face in first.view.game.faces if face.name in line]

    later = play(press(panels, "again"), 1, "random")
    assert later.offers_undo and later.view.hints
    play(later, level="random").show_result()
    assert "Your first try stands" in text_of(panels.top) and not panels.top.line
    assert page(home).top.lines_to_share() == [line]

    records = [read_record(path) for path in home.glob("records/*")]
    assert sorted(record.transcript.practice for record in records) == [False, True]
    assert all(verify(record) and record.transcript.daily == "2027-01-04" for record in records)
    assert len(Profile(home).results.read()) == 1
    assert press(panels, "replay").timeline.last == len(later.match.moves)


def test_a_try_that_is_given_up_counts_and_one_that_is_left_can_be_finished_later(home):
    assert give_up(page(home)) == "NOP daily 2027-01-04: gave up at 0-0-0"
    assert press(page(home), "nop").line.endswith("gave up at 0-0-0")
    assert [result.won for result in Profile(home).results.read()] == [False]
    left = play(press(page(home), "vaticano"), 3)
    assert play(press(page(home, day=3), "2027-01-04 vaticano"), 0).view.private == (
        left.view.private
    )


def test_of_two_windows_the_one_that_moves_second_is_practice(home):
    one, other = (play(press(page(home), "nop"), 0) for _ in range(2))
    play(one, 2)
    assert play(other, 1).view.practice and "another window" in other.prompt().text
    play(other)
    assert play(press(page(home), "nop"), 0).view.seq == one.view.seq


def test_giving_up_a_try_that_another_window_has_gone_on_with_says_so(home):
    one, other = (play(press(page(home), "nop"), 0) for _ in range(2))
    play(one, 1)
    answer(other.ask_to_leave(), "Give up")
    assert other.view.practice and "another window" in other.prompt().text


def test_days_in_a_row_are_counted_beyond_the_tries_that_are_kept(home):
    for day in range(MOST_TRIES + 2):
        line = give_up(page(home, day, kind=GuestProfile))
    assert line.endswith(f"day {MOST_TRIES + 2} in a row")
    assert len(list(home.glob("daily/*"))) == MOST_TRIES
    assert "in a row" not in give_up(page(home, MOST_TRIES + 3))


def test_each_name_on_a_machine_has_a_first_try_but_a_guest_only_one(home):
    Profile(home).settings.change(name="Ada")
    give_up(page(home))
    assert page(home, name="ada").top.lines_to_share()
    assert not page(home, name="Ugo").top.lines_to_share()
    assert page(home, name="Ugo", kind=GuestProfile).top.lines_to_share()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"streak": "many"}, "is damaged (Expected `int`"),
        ({"moves": [[7, []]]}, "move 1 is out of turn"),
        ({"moves": [[0, "pass"]]}, "not a move of this game"),
        ({"format": 2}, "newer NOP"),
        ({"rules": 99}, "version 99"),
    ],
)
def test_a_try_that_cannot_be_read_says_why_and_is_left_alone(home, change, cause):
    press(page(home), "nop")
    (path,) = home.glob("daily/*")
    path.write_text(text := json.dumps(json.loads(path.read_text()) | change))
    assert cause in text_of((panels := page(home)).top)
    assert play(press(panels, "nop"), 2).view.practice and path.read_text() == text
    assert str(home) not in text_of(page(home, kind=GuestProfile).top)


def test_no_card_is_shown_unless_the_try_is_stored_and_no_move_is_lost_to_a_bad_disk(home):
    home.mkdir()
    (folder := home / "daily").write_text("in the way")
    with pytest.raises(NopError, match="Cannot write"):
        press(page(home), "nop")
    folder.unlink()
    model = press(page(home), "nop")
    folder.rename(home / "aside")
    folder.write_text("in the way")
    assert "Cannot write" in play(model, 1).prompt().text
    folder.unlink()
    (home / "aside").rename(folder)
    assert play(model, 1).view.seq == play(press(page(home), "nop"), 0).view.seq


def test_a_guests_own_matches_find_a_daily_deal_without_the_server(home):
    first = play(press(page(home, kind=GuestProfile), "vaticano"))
    matches, found = OwnMatches(GuestProfile(home), "Ada", send=pytest.fail), []
    matches.find(matches.results()[0], found.append)
    assert verify(found[0]).moves == first.match.moves and not list(home.glob("records/*"))


def test_it_is_not_offered_during_a_live_match(room):
    anna = room.enter("Anna")
    assert "daily" in anna.menu()
    anna.send(Create("", Setup("nop", bots=1)))
    assert anna.visit.playing and "daily" not in anna.menu()
