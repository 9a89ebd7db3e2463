"""Your record: what is counted, what it adds up to, and the next level."""

from datetime import date

import pytest
from msgspec.structs import replace

from nopclient.model.panel import Grid, PanelStack, Trend
from nopclient.model.your_record import progress
from nopclient.model.your_record.own_matches import OwnMatches
from nopclient.model.your_record.page import YourRecordPanel
from nopclient.reviewing.background import BackgroundReviewer
from nopclient.storage import results
from nopclient.storage.guest import GuestProfile
from nopclient.storage.results import result_of
from nopcore.errors import NopError
from nopcore.protocol.replies import Archived, Refused
from nopcore.protocol.requests import Join, Say, Setup
from nopcore.record import Handover
from tests.nopclient.model.practice_tables import press, text_of
from tests.nopclient.studies import DAY, claimed, fill_record, keep_review


def played(ends, level="normal", first=0, **how):
    return [
        result_of(claimed(number, end == "W", level, **how), 0)
        for number, end in enumerate(ends, first)
    ]


def record_of(home, name="Anna", **how):
    panels = PanelStack(lambda: None)
    panels.reviewer = BackgroundReviewer(home)
    panels.open(YourRecordPanel(OwnMatches(home, name), **how))
    return panels


def cells(panel):
    return [
        list(row.cells) for part in panel.shown() if isinstance(part, Grid) for row in part.rows
    ]


def test_it_shows_wins_by_game_and_level_streaks_and_what_mistakes_cost(home):
    fill_record(home)
    last = date.fromtimestamp(home.results.read()[-1].ended)
    panel = record_of(home, today=lambda: last).top
    assert text_of(panel).startswith(
        "You have won 8 of 17 matches. 3 wins in a row. 17 days of play in a row."
    )
    assert cells(panel) == [
        ["NOP", "easy", "2 of 3", "2"],
        ["NOP", "normal", "4 of 7", "3"],
        ["NOP", "people", "1 of 2", "1"],
        ["Vaticano", "normal", "1 of 3", "1"],
        ["Vaticano", "hard", "0 of 2", "0"],
    ]
    nop, vaticano = (part.values for part in panel.shown() if isinstance(part, Trend))
    # The first match lost 0.4 in 12 decisions.
    assert (len(nop), len(vaticano), nop[0]) == (10, 5, 33) and nop[-1] < nop[0]


def test_many_reviews_share_the_points_of_the_trend_by_their_decisions():
    one = played("W")[0]
    pairs = [replace(one, loss=0.1, decisions=10), replace(one, loss=0.9, decisions=40), one]
    assert progress.cost_trend(pairs * 12) == pytest.approx([20] * 12)


@pytest.mark.parametrize(("days_later", "streak"), [(0, 2), (1, 2), (2, 0)])
def test_a_day_without_play_ends_the_streak_once_it_is_over(days_later, streak):
    matches = played("W") + played("LL", first=2)
    today = date.fromtimestamp(matches[-1].ended + days_later * DAY)
    assert progress.days_in_a_row(matches, today) == streak


@pytest.mark.parametrize(
    ("runs", "seats", "advice"),
    [
        ([("WW", "normal")], 2, None),
        ([("WWW", "normal")], 2, "skilled"),
        ([("WLWLW", "normal")], 2, None),
        ([("WLWLW", "normal")], 4, "skilled"),
        ([("LLLLWWLWW", "easy")], 2, "normal"),
        ([("WWWWWLL", "easy")], 2, None),
        ([("WWW", "hard")], 2, None),
        ([("WWW", "")], 2, None),
        ([("L", "hard"), ("WWW", "normal")], 2, None),
        ([("L", "hard"), ("WWWWW", "normal")], 2, "skilled"),
    ],
)
def test_the_next_level_is_suggested_when_one_is_beaten_often(runs, seats, advice):
    matches = [result for ends, level in runs for result in played(ends, level, seats=seats)]
    step = progress.next_level(matches, "nop")
    assert (step and step.level) == advice
    assert progress.next_level(matches, "vaticano") is None


def test_saved_records_count_once_and_practice_watching_and_taken_seats_do_not(home):
    home.secret_key("Bruno")
    home.results.add(first := claimed(1, True), 0, home.save_record(first))
    for record in (
        claimed(2, False, name="anna"),
        claimed(3, True, name="Bruno"),
        claimed(4, True, practice=True),
        claimed(5, True, name="A stranger"),
        claimed(6, True, name="Carla", handovers=(Handover(0, 9, "Anna"),)),
    ):
        home.save_record(record)
    home.results.add(claimed(7, True, practice=True), 0)
    (home.results.records / "junk.json").write_text("{")
    panel = record_of(home).top
    assert cells(panel) == [["NOP", "normal", "1 of 2", "1"]]
    next(one for one in panel.controls() if one.id == "name").set("Bruno")
    assert cells(panel) == [["NOP", "normal", "1 of 1", "1"]]


def test_the_oldest_results_go(home, monkeypatch):
    monkeypatch.setattr(results, "MOST_RESULTS", 3)
    for number in (4, 1, 5, 2, 3):
        home.results.add(claimed(number, True), 0)
    assert [result.match for result in home.results.read()] == [3, 4, 5]


def test_a_damaged_file_is_put_aside_and_a_newer_one_is_left_alone(home):
    home.save_record(claimed(1, True))
    home.results.path.write_text(damaged := '{"format": 1, "matches": [{"won": tr')
    said = text_of(record_of(home).top)
    assert "won 1 of 1 match." in said and f"Delete the old one, {home.results.damaged}" in said
    assert home.results.damaged.read_text() == damaged

    home.results.path.write_text(newer := '{"format": 2}')
    for use in (lambda: record_of(home), lambda: home.results.add(claimed(2, True), 0)):
        with pytest.raises(NopError, match="newer NOP"):
            use()
    assert home.results.path.read_text() == newer


def test_a_listed_match_opens_its_review_which_is_then_noted_or_says_why_not(home):
    path = home.save_record(keep_review(home))
    panels = record_of(home)
    listing = press(panels, "matches")
    (row,) = listing.controls()
    assert row.cells[1:] == ("people", "won", "")
    assert press(panels, row.id).headline().startswith("You won")
    panels.close()
    assert cells(listing)[0][-1] == "-42%"

    path.write_bytes(home.save_record(claimed(1, True, practice=True)).read_bytes())
    assert press(panels, row.id) is listing and "of another match" in text_of(listing)
    path.unlink()
    assert press(panels, row.id) is listing and "Cannot read" in text_of(listing)


def test_a_guests_match_is_waited_for_through_answers_that_are_about_something_else(tmp_path):
    profile, record, found = GuestProfile(tmp_path), claimed(1, True), []
    profile.results.add(record, 0)
    matches = OwnMatches(profile, send=lambda request: None)
    matches.find(matches.results()[0], found.append)
    matches.hear(Refused.of(NopError("You are muted."), Say("Hello")))
    matches.hear(Archived(claimed(2, True)))
    matches.hear(Archived(record))
    assert found == [record]


def test_one_button_reviews_recent_matches_and_passes_over_one_that_is_gone(home):
    home.results.add(claimed(0, True, ended=1), 0)
    home.save_record(keep_review(home))
    panel = press(record_of(home), "review")
    assert [result.loss is None for result in home.results.read()] == [True, False]
    assert "could not be saved" in text_of(panel)


def test_after_a_win_the_result_offers_a_rematch_at_the_next_level(room, short_search):
    anna = room.enter("Anna")
    for number in range(3):
        anna.state.profile.results.add(claimed(number, True, "random"), 0)
    options = {"level": "random", "target": "3", "pace": "0"}
    anna.send(Join("T", setup=Setup("nop", 2, 1, options)))
    while not (view := anna.screen.view).winners:
        if view.legal:
            anna.do(anna.screen.play, view.game.advise(view.sight, room.world.rng))
        else:
            room.settle(seconds=0.5)
    assert view.winners == (view.seat,)
    (offer,) = anna.do(anna.state.more.offers)
    assert offer.text == "You won 4 of your last 4 against random bots. Try easy ones."
    anna.do(offer.answers[0].run)
    room.settle(seconds=1)
    table = anna.state.table
    assert (table.phase, table.options["level"], table.options["target"]) == ("playing", "easy", 3)
    assert anna.do(anna.state.more.offers) == []
