"""The popup with the link for phones, and its QR code."""

import pytest
from msgspec.structs import replace

from nopclient.tui.drawing.themes import PALETTES, FewColours
from tests.camera import scan
from tests.nopclient.tui.driver import active, resize, strips
from tests.nopclient.tui.local_match import settings_in_memory
from tests.nopclient.tui.staged import lobby, staged, waiting_room

PAGE = "http://192.168.100.100:8080/"
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def named(name):
    def scene(visit):
        waiting_room(visit)
        visit.hear(replace(visit.state.table, name=name, code=""))

    return scene


async def popup(apps, scene, web=PAGE, **settings):
    anna = await apps.open(staged(apps.profile("anna"), scene, web=web))
    anna.app.settings.current = settings_in_memory(**settings).current
    with active(anna.app):
        anna.app.apply_settings()
    await anna.click_on("p Phones")
    await anna.sees("Play from a phone")
    return anna


def scanned(person, own=(WHITE, BLACK), sixteen=False):
    """`own` are the terminal's ink and ground."""

    def cells(strip):
        few = FewColours(person.app.palette, coloured=True)
        for text, style, _ in few.apply(list(strip), None) if sixteen else strip:
            pair = zip((style.color, style.bgcolor), own, strict=True)
            colours = [tuple(colour.get_truecolor()) if colour else own for colour, own in pair]
            yield from ((glyph, *colours[:: -1 if style.reverse else 1]) for glyph in text)

    with active(person.app):
        return scan([list(cells(strip)) for strip in strips(person.app)])


@pytest.mark.parametrize("theme", PALETTES)
async def test_the_code_is_read_in_every_theme_and_in_16_colours(apps, theme):
    anna = await popup(apps, waiting_room, theme=theme)
    assert scanned(anna) == scanned(anna, sixteen=True) == [f"{PAGE}?code=K7QM2X"]
    assert f"{PAGE}?code=K7QM2X" in anna.text


@pytest.mark.parametrize(("theme", "own"), [("dark", (WHITE, BLACK)), ("light", (BLACK, WHITE))])
async def test_with_no_colours_it_is_read_on_either_ground(apps, monkeypatch, theme, own):
    monkeypatch.setenv("NO_COLOR", "1")
    anna = await popup(apps, lobby, theme=theme)
    assert (scanned(anna, own), scanned(anna, own[::-1])) == ([PAGE], [])
    await anna.click_on("Swap dark and light")
    assert scanned(anna, own[::-1]) == [PAGE]


@pytest.mark.parametrize(
    ("name", "query"),
    [("Zoë & Co", "Zo%C3%AB%20%26%20Co"), ("x" + " x" * 14, "x" + "%20x" * 14)],
)
async def test_a_public_table_is_linked_by_its_name(apps, name, query):
    anna = await popup(apps, named(name))
    assert scanned(anna) == [f"{PAGE}?table={query}"]
    await anna.press("escape")
    await anna.sees("With a phone")


async def test_a_code_that_does_not_fit_comes_when_the_window_grows(apps):
    anna = await popup(apps, named("山" * 30))
    link = f"{PAGE}?table={'%E5%B1%B1' * 30}"
    assert "too small for the QR code" in anna.text and scanned(anna) == []
    assert link in "".join(line[3:77].strip() for line in anna.text.split("\n"))
    await anna.do(resize, 120, 40)
    assert scanned(anna) == [link]


async def test_in_ascii_there_is_the_link_and_the_reason(apps):
    anna = await popup(apps, lobby, ascii=True)
    assert "cannot be drawn in ASCII" in anna.text and PAGE in anna.text
    assert "##" not in anna.text


async def test_an_absurd_address_from_a_server_stays_text(apps):
    anna = await popup(apps, lobby, web="\x1b[2J[b]" + "山" * 5000)
    assert "[2J[b]" in anna.text and "\x1b" not in anna.text


@pytest.mark.parametrize("scene", [lobby, waiting_room])
async def test_with_no_door_nothing_speaks_of_phones(apps, scene):
    anna = await apps.open(staged(apps.profile("anna"), scene))
    await anna.sees("Friday night")
    await anna.press("p")
    assert "phone" not in anna.text.lower()
