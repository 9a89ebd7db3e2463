"""The daily deal, trying again and undo in the browser."""

from nopclient.model import practice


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
