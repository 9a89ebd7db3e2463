from random import Random

from rich.cells import cell_len
from textual.geometry import Region

from nopclient.tui.drawing.canvas import Canvas, shorten, wrap

TEXTS = ("plain", "漢字かな", "a漢b", "q\u0301x", "\u0301", "🎬🎬", "")


def row(canvas, y=0):
    return "".join(text for text, _pen, _ground in canvas.runs(y))


def scribble(rng):
    canvas = Canvas(30, 2)
    for _ in range(rng.randrange(12)):
        ink = rng.choice(["", "red", "on panel"])
        canvas.text(rng.randrange(-6, 33), rng.randrange(-1, 3), rng.choice(TEXTS), ink)
    return canvas


def test_a_row_keeps_its_width_however_wide_characters_overlap_or_overhang():
    rng = Random(0)
    assert {cell_len(row(scribble(rng))) for _ in range(500)} == {30}


def test_changes_cover_every_cell_that_differs_and_no_row_that_does_not():
    rng = Random(1)
    for _ in range(300):
        old, new = scribble(rng), scribble(rng)
        changes = list(new.changes(old))
        for y in range(2):
            differing = [
                x
                for x, cells in enumerate(zip(new._row(y), old._row(y), strict=True))
                if cells[0] != cells[1]
            ]
            assert all(any(region.contains(x, y) for region in changes) for x in differing)
            assert bool(differing) == any(region.y == y for region in changes)


def test_text_that_is_too_long_ends_in_an_ellipsis():
    assert shorten("山田太郎", 6) == "山田…"
    assert wrap("one two three four", 9, 2) == ("one two", "three fo…")


def test_the_spot_on_top_gets_the_click():
    canvas = Canvas(10, 1)
    canvas.spot(Region(0, 0, 10, 1), min, abs)
    canvas.spot(Region(4, 0, 2, 1), max)
    assert [canvas.action_at(x, 0) for x in (3, 4, 10)] == [min, max, None]
    assert canvas.action_at(3, 0, right=True) is abs
