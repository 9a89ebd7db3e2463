"""A browser guest's review and record, with the real queue and worker."""


async def test_a_guest_reviews_a_match_from_its_result_and_again_from_their_record(host):
    anna, bruno = await host.seat("Anna", "<b>Bruno")
    for page in (anna, bruno):
        await page.do("open", "menu")
        assert ["more", "your-record"] not in page.offers()
        await page.do("back")
        await page.do("review")
        assert page.fact("screen") == "match"
    await anna.resign()
    await anna.see_result()
    await anna.do("review")
    assert "You resigned" in anna.text
    await anna.sees("There was no decision to judge.")
    assert "&lt;b&gt;Bruno" in anna.html and "<b>Bruno" not in anna.html
    for intent in (["seat", 9], ["seat", -1], ["act", "show"], ["act", "try"], ["mistake", 5]):
        await anna.do(*intent)
    await anna.do("seek", 10**6)
    assert anna.fact("screen") == "replay"
    for screen in ("review", "result"):
        await anna.do("back")
        assert anna.fact("screen") == screen

    await anna.do("more", "your-record")
    assert "You have won 0 of 1 match." in anna.text
    await anna.do("panel", "matches")
    await anna.do(*next(intent for intent in anna.offers() if intent[0] == "panel"))
    await anna.is_at("review")
    assert host.named("Anna").screen.job.stage == "done"
