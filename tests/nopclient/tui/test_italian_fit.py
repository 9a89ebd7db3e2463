"""Italian runs longer than English. At the smallest size only names may be cut short."""

from itertools import islice
from random import Random

import pytest

from nopclient.i18n import set_language
from nopclient.model.table.log import Log
from nopclient.tui.base import BaseApp
from nopclient.tui.drawing import canvas
from nopclient.tui.games.nop.faces import LARGE_ART, SMALL_ART
from nopclient.tui.match.tutorial import TutorialScreen
from nopclient.tui.table.art import gallery
from nopcore.bots import choose
from nopcore.games import GAMES
from tests.nopclient.studies import fill_record, open_kept_review
from tests.nopclient.tui.apps import Apps
from tests.nopclient.tui.driver import press, settle
from tests.nopclient.tui.local_match import deal, settings_in_memory, sit
from tests.nopclient.tui.nop.scenes import LONG_NAMES, crowded
from tests.nopclient.tui.staged import lobby, result, staged, waiting_room

CARDS = [face.name_it for game in GAMES for face in deal(game=game).game.faces]


@pytest.fixture
def cut_short(monkeypatch):
    """Gives each text so far that was shortened or ran off the edge, and is no part of a name."""
    cuts, shorten, write = set(), canvas.set_cell_size, canvas.Canvas.text

    def shortening(text, width):
        cuts.add(text.strip())
        return shorten(text, width)

    def writing(self, x, y, text, *how, **more):
        end = write(self, x, y, text, *how, **more)
        if end > self.width and any(map(str.isalpha, text)):
            cuts.add(text.strip())
        return end

    set_language("it")
    canvas.wrap.cache_clear()
    # The log fills its last rows with the start of an older line, on purpose.
    backwards = Log.backwards
    monkeypatch.setattr(Log, "backwards", lambda *how: islice(backwards(*how), 1))
    monkeypatch.setattr(canvas, "set_cell_size", shortening)
    monkeypatch.setattr(canvas.Canvas, "text", writing)
    return lambda: {cut for cut in cuts if not any(cut in n for n in (*CARDS, *LONG_NAMES))}


def test_a_text_that_does_not_fit_is_noticed(cut_short):
    page = canvas.Canvas(10, 1)
    page.text(0, 0, "Troppo lungo", width=8)
    page.text(5, 0, "Oltre il bordo")
    assert cut_short() == {"Troppo lungo", "Oltre il bordo"}


@pytest.mark.parametrize("game", GAMES)
async def test_a_whole_match_fits(cut_short, game):
    match, rng = deal(game=game), Random(0)
    async with sit(match) as pilot:
        app = pilot.app
        app.let_bots_play()
        while match.to_act:
            move = choose("normal", match.game, match.sight(0), rng)
            app.model.selection.select(move)
            app.redraw()
            await settle(app)
            app.play(0, move)
            app.let_bots_play()
        await settle(app)
    assert cut_short() == set()


async def test_the_most_crowded_table_fits(cut_short):
    async with sit(crowded(), names=LONG_NAMES) as pilot:
        await press(pilot.app, *["down"] * 6, *["right"] * 20, "p", "escape", "o", "escape", "i")
    assert cut_short() == set()


@pytest.mark.parametrize("game", GAMES)
async def test_every_step_of_a_tutorial_fits(cut_short, monkeypatch, game):
    monkeypatch.setattr(TutorialScreen, "set_timer", lambda self, _, then: self.call_later(then))
    app, screen = BaseApp(settings_in_memory(motion=False)), TutorialScreen(game)
    async with app.run_test(size=(80, 23)):
        await app.push_screen(screen)
        await settle(app)
        while app.screen is screen:
            await press(app, "h", "enter")
    assert cut_short() == set()


@pytest.mark.parametrize(
    ("scene", "keys"),
    [
        (lobby, ("n", "right", *["down"] * 12, "escape", "m", "escape", "o", *["down"] * 5)),
        (lobby, ("n", *["down"] * 14)),
        (waiting_room, ("down",)),
        (result, ("v", "a", "g")),
    ],
)
async def test_the_rooms_and_their_forms_fit(cut_short, tmp_path, scene, keys):
    async with Apps(tmp_path) as apps:
        anna = await apps.open(staged(apps.profile("anna"), scene))
        await anna.sees("q Esci")
        await anna.press(*keys)
    assert cut_short() == set()


async def test_the_review_and_your_record_fit(cut_short, tmp_path):
    def study(visit):
        lobby(visit)
        fill_record(visit.state.profile)
        visit.state.more.choose("your-record")
        open_kept_review(visit.state.panels, visit.state.profile)

    async with Apps(tmp_path) as apps:
        anna = await apps.open(staged(apps.profile("anna"), study))
        await anna.sees("Fortuna")
        await anna.press("?", "escape", "enter", "right", "q", "q")
        await anna.sees("Serie migliore")
    # Only the selected mistake is shown whole.
    assert {cut for cut in cut_short() if not cut.startswith("Hai ")} == set()


@pytest.mark.parametrize("scene", [lobby, waiting_room])
@pytest.mark.parametrize("path", ["", "long/" * 13, "long/" * 30], ids=["short", "long", "no code"])
async def test_the_link_for_phones_fits(cut_short, tmp_path, monkeypatch, scene, path):
    monkeypatch.setenv("NO_COLOR", "1")
    async with Apps(tmp_path) as apps:
        anna = await apps.open(staged(apps.profile("anna"), scene, web=f"http://attic:8080/{path}"))
        await anna.click_on("p Telefoni")
        await anna.sees("Gioca dal telefono")
    assert cut_short() == set()


def test_pictures_with_words_are_redrawn_within_their_frames():
    english = gallery("nop")
    set_language("it")
    italian = gallery("nop")
    assert italian.keys() == english.keys()
    assert "CIAK" in "".join(italian["Clapperboard"])
    for name in (name for name in italian if italian[name] != english[name]):
        width, height = LARGE_ART if name.endswith("(large)") else SMALL_ART
        assert len(italian[name]) <= height and max(map(len, italian[name])) <= width, name
