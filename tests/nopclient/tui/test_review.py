"""The review and Your record in the app."""

import pytest
from msgspec.structs import replace

from nopclient.tui.match.practice import PracticeScreen
from nopclient.tui.online.lobby import LobbyScreen
from nopclient.tui.online.result import ResultScreen
from nopclient.tui.review.annotated import AnnotatedScreen
from nopclient.tui.review.screen import ReviewScreen
from nopcore.errors import NopError
from nopcore.protocol.replies import Refused, Unseated
from tests.nopclient.studies import fill_record, keep_review
from tests.nopclient.tui import driver
from tests.nopclient.tui.staged import result, staged


@pytest.fixture
async def anna(apps):
    visits = []
    keep_review(home := apps.profile("anna"))
    person = await apps.open(staged(home, lambda visit: (visits.append(visit), result(visit))))
    await person.is_at(ResultScreen)
    (person.visit,) = visits
    return person


async def test_one_key_leads_from_the_result_to_a_mistake_and_on_to_practice(anna):
    await anna.press("e")
    review = (await anna.is_at(ReviewScreen)).model
    worst, second = review.mistakes()[:2]
    for words in ("Review · You won", "Mistakes -42%  Luck -14%", "Zoë", "1/6", worst.better):
        assert words in anna.text
    await anna.click_on(second.when, last=True)
    assert "2/6" in anna.text and second.why in anna.text

    # The second Enter of a double press makes no move.
    await anna.do(driver.press, "enter", "enter", gap=0.05)
    await anna.is_at(AnnotatedScreen)
    assert f"Move {second.step} of" in anna.text and "?? Blunder -13%" in anna.text
    await anna.press("right")
    assert "Chance to win: " in anna.text
    await anna.press("p", "enter")
    practice = (await anna.is_at(PracticeScreen)).model
    assert practice.match.moves[0] == (0, second.decision.best)

    await anna.press("q")
    await anna.click_on("Leave   ")
    await anna.press("escape", "question_mark")
    await anna.sees("only by what you knew")
    await anna.press("escape", "q")
    await anna.is_at(ResultScreen)


async def test_a_review_stays_in_front_when_its_table_goes(anna):
    await anna.press("v", "e")
    await anna.is_at(ReviewScreen)
    with driver.active(anna.app):
        anna.visit.hear(Unseated())
    await anna.sees("Review · You won")
    await anna.press("q")
    await anna.sees("Move 0 of")
    await anna.press("q")
    await anna.is_at(LobbyScreen)


async def test_the_start_screen_has_your_record_once_there_is_one(apps):
    assert "Your record" not in (await apps.start()).text
    fill_record(home := apps.profile("anna"))
    home.settings.change(name="Anna")
    anna = await apps.start("anna")
    await anna.click_on("Your record")
    await anna.sees("You have won 8 of 17 matches.")
    assert "Play NOP against skilled bots" in anna.text


async def test_the_table_at_a_mistake_follows_the_review_and_shows_a_refusal(anna):
    await anna.press("e")
    job = (await anna.is_at(ReviewScreen)).model.job
    whole, job.review = job.review, replace(job.review, decisions=())
    await anna.press("v")
    await anna.is_at(AnnotatedScreen)
    assert "n p Mistake" not in anna.text
    with driver.active(anna.app):
        job.review = whole
        anna.visit.state.panels.changed()
    await anna.sees("n p Mistake")
    with driver.active(anna.app):
        anna.visit.hear(Refused.of(NopError("That table is full.")))
    await anna.sees("That table is full.")
