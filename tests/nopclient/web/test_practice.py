"""The daily deal, trying again and undo in the browser."""

from nopclient.model.table import practice
from tests.nopclient.model.practice_tables import short_loss
from tests.nopcore.review.whole import review_of


async def test_a_guest_resumes_a_daily_deal_and_undoes_once_in_practice(
    host, monkeypatch, short_search
):
    monkeypatch.setattr(practice, "PACE_SECONDS", 0)
    monkeypatch.setattr(practice, "SECRET_PACE_SECONDS", 0)

    async def move():
        await page.do(*(await page.ready_move())[:3], 1)
        await page.ready_move()

    page = await host.guest("Anna")
    for intent in (["more", "daily"], ["panel", "nop"]):
        await page.do(*intent)
    await move()
    assert not [offer for offer in page.offers() if offer[0] in ("undo", "hint")]
    left = host.named("Anna").screen.view

    await host.open_door()
    page = await page.phone.open()
    await page.is_at("lobby")
    for intent in (["more", "daily"], ["panel", "nop"]):
        await page.do(*intent)
    await page.ready_move()
    assert host.named("Anna").screen.view.public == left.public
    await page.resign()
    await page.sees("gave up at")

    for intent in (["panel", "replay"], ["seek", 99], ["try-again"]):
        await page.do(*intent)
    await move()
    await move()
    undo = next(offer for offer in page.offers() if offer[0] == "undo")
    await page.do(*undo)
    await page.do(*undo)
    assert host.named("Anna").screen.view.decision == left.decision + 1


async def test_a_guest_solves_a_puzzle(host, short_search):
    page, record = await host.guest("Anna"), short_loss()
    guest, review = host.named("Anna"), review_of(record, [0])
    guest.identity.results.add(record, 0)
    guest.identity.reviews.keep(record, 0, review)
    for intent in (["more", "your-record"], ["panel", "puzzles"]):
        await page.do(*intent)
    await page.do(*next(offer for offer in page.offers() if offer[0] == "panel"))
    await page.sees("Find a better move")
    best = guest.screen.view.legal.index(review.mistakes()[0].best)
    await page.do("play", page.fact("turn"), best, 1)
    await page.sees("That is the best move")
    assert len(guest.identity.solved_puzzles.read()) == 1


async def test_the_rules_at_a_live_table_say_that_a_move_stands(host):
    page, _other = await host.seat("Anna", "Bruno")
    await page.do("open", "rules")
    assert "a move stands" in page.text and ["undo"] not in [one[:1] for one in page.offers()]
