"""Panels and offers in the browser."""

from tests.nopclient.panels import use_sample_addon


async def test_every_part_of_a_panel_is_sent_as_text_and_works(host, monkeypatch):
    use_sample_addon(monkeypatch)
    page = await host.guest("Anna")
    await page.sees("Bruno offers you tea.")
    await page.do("more", "tea yes")
    assert "tea" not in page.text

    await page.do("open", "menu")
    assert ["more", "sampler"] in page.offers()
    await page.do("more", "sampler")
    assert "&lt;i&gt;Bruno" in page.html and "<i>Bruno" not in page.html
    await page.do("panel", "fail")
    assert "That did not work." in page.text
    for intent in (["set", "panel", "size", 1], ["panel", "word", "hello"], ["panel", "Anna"]):
        await page.do(*intent)
    await page.do("panel", "yes")
    # A second tap, from a page that was a moment behind.
    await page.do("panel", "yes")
    assert "Done: hello, Anna. The size is large." in page.text
    await page.do("back")
    assert "<dialog" not in page.html
