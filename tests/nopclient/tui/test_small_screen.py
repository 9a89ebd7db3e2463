"""What a player must be able to read at 80x24."""

import pytest

from nopclient.games.interface import Prompt
from nopclient.i18n import set_language
from nopclient.tui.base import BaseApp
from nopclient.tui.games.nop.short_log import short_form
from nopclient.tui.title import TitleScreen
from nopclient.tui.widgets.page import NoticePopup
from nopcore.games.nop.moves import Added
from tests.nopclient.tui.driver import press, screen_text, settle
from tests.nopclient.tui.local_match import deal, play_until, settings_in_memory, sit
from tests.nopclient.tui.nop.scenes import scene


async def test_a_long_word_on_a_covered_card_stays_whole():
    set_language("it")
    hand = ["Gaffer Tape", "Stunt Double", "Camera", "Diva", "Tripod", "Villain"]
    async with sit(scene(hand, ["Disaster Movie"], ["Western"])) as pilot:
        await press(pilot.app, "1")
        assert "Controfigura" in screen_text(pilot.app)


async def test_a_hint_names_its_move_and_its_key():
    async with sit(scene(["Diva"], ["Audition Tape: Tripod"], ["Western"])) as pilot:
        await press(pilot.app, "h")
        text = " ".join(screen_text(pilot.app).split())
        assert "Hint: Add Diva to Audition Tape." in text and "Enter plays it." in text


async def test_a_remark_that_would_be_cut_gives_way_to_the_first_form_that_fits():
    async with sit(deal()) as pilot:
        pilot.app.model.remark = Prompt(
            "long " * 40, shorter=["less " * 35, "This fits.", "Least."]
        )
        pilot.app.redraw()
        await settle(pilot.app)
        assert "This fits." in screen_text(pilot.app)


@pytest.mark.parametrize("seats", [4, 5, 6])
async def test_the_small_log_has_a_row_for_every_rival(seats):
    match = scene(["Diva"], *[[name] for name in _PROJECTS[:seats]])
    cards = match.state.pile[: seats - 1]
    match.events += [
        Added(seat, card, match.public.projects[seat][0].card) for seat, card in enumerate(cards, 1)
    ]
    async with sit(match) as pilot:
        for event in match.events[1:]:
            row = short_form(pilot.app.view(), event)
            assert row.startswith(f"Bot {event.seat} +") and row in screen_text(pilot.app)


_PROJECTS = ("Cat Advert", "Western", "Musical", "Unboxing", "Whodunnit", "Interview")


async def test_the_end_of_a_game_of_vaticano_is_nobodys_turn():
    match = play_until(deal(game="vaticano"), lambda match: sum(match.public.wins) == 1)
    async with sit(match, level=None) as pilot:
        text = screen_text(pilot.app)
        assert "END OF GAME 1" in text and "YOUR TURN" not in text and "h Hint" not in text
        await press(pilot.app, "enter")
        assert "YOUR TURN" in screen_text(pilot.app) and "h Hint" in screen_text(pilot.app)


async def test_the_header_names_the_game_once():
    async with sit(deal(), table="NOP solo · Ada") as pilot:
        assert screen_text(pilot.app).split()[:2] == ["NOP", "solo"]


async def test_the_title_leaves_nothing_behind_a_dialog():
    app = BaseApp(settings_in_memory())
    async with app.run_test():
        await app.push_screen(TitleScreen(app.exit))
        await app.push_screen(NoticePopup("Your name", "Ada"))
        await settle(app)
        assert "█" not in screen_text(app) and "Quit" not in screen_text(app)
        await press(app, "escape")
        assert "█" in screen_text(app) and "Quit" in screen_text(app)
