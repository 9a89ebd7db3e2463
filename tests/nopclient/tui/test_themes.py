import re
from importlib.resources import files

import pytest
from rich.color import Color
from rich.segment import Segment

from nopclient.tui.base import BaseApp
from nopclient.tui.drawing.glyphs import AsciiGlyphs
from nopclient.tui.drawing.themes import GROUNDS, PALETTES, FewColours, ink_style
from tests.nopclient.tui.driver import press, resize, screen_text, settle, strips
from tests.nopclient.tui.local_match import settings_in_memory, sit
from tests.nopclient.tui.nop.scenes import crowded


def contrast(*colours):
    """The ratio that WCAG defines."""

    def luminance(colour):
        rgb = Color.parse(colour).get_truecolor().normalized
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb]
        return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    low, high = sorted(map(luminance, colours))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_every_ink_can_be_read_on_the_table_and_on_a_card(palette):
    few = FewColours(palette, coloured=True)
    for ink in palette.colours.keys() - GROUNDS:
        for ground in ("background", "surface"):
            least = 3 if ink == "faint" else 4.5
            assert contrast(palette.colours[ink], palette.colours[ground]) >= least, ink
            style = few.apply([Segment("x", ink_style(palette, ink, ground))], None)[0].style
            assert style.color.number != style.bgcolor.number
            assert max(style.color.number, style.bgcolor.number) < 16


async def test_under_no_color_nothing_has_a_colour_and_what_was_lit_is_reversed(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with sit(crowded()) as pilot:
        segments = [s for strip in strips(pilot.app) for s in strip]
        assert not any(s.style.color or s.style.bgcolor for s in segments)
        assert " YOUR TURN " in [s.text for s in segments if s.style.reverse]


async def test_the_ascii_set_covers_the_table_and_its_pages_once_it_is_switched_on():
    async with sit(crowded()) as pilot:
        app = pilot.app
        assert not screen_text(app).isascii()
        app.settings.current = settings_in_memory(ascii=True).current
        app.apply_settings()
        for key in ("x", "?", "escape", "i", "escape", "q"):
            await press(app, key)
            assert screen_text(app).isascii()


def test_every_glyph_in_the_client_has_an_ascii_twin():
    sources = [
        *files("nopclient").rglob("*.py"),
        *files("nopcore").rglob("art.txt"),
    ]
    glyphs = {c for path in sources for c in re.findall(r"[^\x00-\x7f\w]", path.read_text("utf-8"))}
    twins = {g: AsciiGlyphs(letters_too=True).apply([Segment(g)], None)[0].text for g in glyphs}
    assert "■" in twins
    assert [glyph for glyph, twin in twins.items() if "?" in twin] == []


@pytest.mark.parametrize(("letters_too", "shown"), [(False, "* Zoë 山田"), (True, "* Zoe ????")])
def test_names_keep_their_letters_unless_the_terminal_cannot_show_them(letters_too, shown):
    assert AsciiGlyphs(letters_too).apply([Segment("★ Zoë 山田")], None)[0].text == shown


async def test_a_small_window_says_what_is_missing_and_takes_no_move():
    async with sit(crowded(), size=(70, 22)) as pilot:
        app = pilot.app
        assert "Make it 10 columns wider." in screen_text(app)
        assert "Make it 2 rows taller." in screen_text(app)
        await press(app, "enter")
        assert not app.posted
        await resize(app, 80, 23)
        assert "YOUR TURN" in screen_text(app)


async def test_a_fault_is_reported_in_one_line_without_any_variable(capfd):
    class Faulty(BaseApp):
        def key_x(self):
            secret = "hunter" + "2"
            raise ValueError(len(secret))

    app = Faulty(settings_in_memory())
    with pytest.raises(ValueError, match="7"):
        async with app.run_test():
            await press(app, "x")
            await settle(app)
    report = "".join(capfd.readouterr())
    assert "fault of its own (ValueError, test_themes.py:" in report
    assert "hunter2" not in report
    assert app.return_code == 1
