import re
from dataclasses import replace

import pyte
import pytest
from rich.console import Console
from textual import events

from nopclient.i18n import word_error
from nopcore.decks.builtin import builtin_deck
from nopcore.errors import NopError
from nopcore.games.deck import Deck
from nopcore.games.nop.moves import Pass
from nopcore.protocol.replies import Chat, SeatInfo
from nopcore.text import clean
from tests.nopclient.tui.driver import (
    click_text,
    key_event,
    mouse,
    press,
    record_updates,
    running_timers,
    screen_text,
    settle,
    strips,
)
from tests.nopclient.tui.local_match import deal, play_until, sit
from tests.nopclient.tui.nop.scenes import LONG_NAMES, crowded, scene

HOSTILE = ("[/", "[@click=app.quit]x", "\x1b[2J\x1b]0;x\x07", "\u202eabc", "{name}{0}")


def simple():
    return scene(["Diva", "Camera"], ["Cat Advert"], ["Western"])


async def test_a_hint_gives_its_reason_and_sets_up_its_move():
    match = scene(["Camera", "Diva"], ["Audition Tape: Tripod"], ["Western"])
    async with sit(match, level=None) as pilot:
        await press(pilot.app, "1", "h")
        assert "Hint: Add Diva to Audition Tape. This finishes" in screen_text(pilot.app)
        await press(pilot.app, "enter")
        assert match.public.scores == (1, 0)


async def test_a_table_without_hints_gives_none():
    async with sit(simple(), hints=False) as pilot:
        assert "h Hint" not in screen_text(pilot.app)
        await press(pilot.app, "h")
        assert "Hints are off" in screen_text(pilot.app)


async def test_chat_typed_in_one_burst_makes_no_move():
    async with sit(simple()) as pilot:
        app = pilot.app
        for key in [*"cpop 1 quick", "enter"]:
            app.post_message(key_event(key))
        await settle(app)
        assert app.posted == ["pop 1 quick"]
        assert "Ada: pop 1 quick" in screen_text(app)


async def test_chat_stays_in_a_small_log_while_the_bots_play_on():
    match = play_until(deal(4), lambda match: len(match.moves) > 8 and match.to_act == (0,))
    async with sit(match) as pilot:
        pilot.app.hear("Bo", "your go")
        pilot.app.play(0, Pass())
        pilot.app.let_bots_play()
        await settle(pilot.app)
        assert len(match.moves) > 12
        assert "Bo: your go" in screen_text(pilot.app)


async def test_escape_closes_what_is_open_and_never_leaves():
    async with sit(simple()) as pilot:
        app, before = pilot.app, screen_text(pilot.app)
        for key in "cql?ip":
            await press(app, key)
            assert screen_text(app) != before
            await press(app, "escape", "escape")
            assert screen_text(app) == before
        assert not app.posted


@pytest.mark.parametrize(
    ("keys", "messages"),
    [([], []), (["down"], ["leave"]), (["down", "down"], ["resign"])],
)
async def test_leaving_asks_whether_to_keep_the_seat(keys, messages):
    async with sit(simple()) as pilot:
        await press(pilot.app, "q", *keys, "enter")
        assert pilot.app.posted == messages


async def test_the_rules_the_log_and_the_way_out_are_in_reach_of_the_mouse():
    async with sit(play_until(deal(), lambda match: len(match.moves) > 40)) as pilot:
        app = pilot.app
        await click_text(app, "? Rules")
        assert "■ Object" in screen_text(app)
        await click_text(app, "Close")
        await click_text(app, "Log ─")
        await press(app, "home")
        assert "will play first." in screen_text(app)
        await click_text(app, "Close")
        await click_text(app, "q Leave")
        await click_text(app, "Resign ")
        assert app.posted == ["resign"]


async def test_a_long_page_scrolls_by_keys_wheel_and_clicks_and_stops_at_its_ends():
    async with sit(simple()) as pilot:
        app = pilot.app
        await press(app, "?", "up")
        top = screen_text(app)
        await mouse(app, events.MouseScrollDown, 40, 10)
        assert screen_text(app) != top
        await press(app, "up", "up", "up")
        assert screen_text(app) == top
        for _ in range(5):
            await click_text(app, "↑↓ Scroll")
        assert "gives up your seat." in screen_text(app)
        await press(app, "home")
        assert screen_text(app) == top
        await press(app, "?")
        assert app.screen is app.match_screen


async def test_a_move_is_sent_once_until_it_is_answered_or_refused():
    async with sit(simple()) as pilot:
        app = pilot.app
        app.play = lambda seat, move: None
        await press(app, "enter", "enter")
        assert len(app.posted) == 1
        app.refuse("The table is paused.")
        await settle(app)
        assert "The table is paused." in screen_text(app)
        await press(app, "enter")
        assert len(app.posted) == 2


async def test_the_bell_and_the_title_tell_of_your_turn():
    async with sit(simple(), level=None) as pilot:
        app = pilot.app
        await press(app, "enter")
        assert (app.rings, app.window_title) == (1, "NOP - Friday night")
        app.play(1, Pass())
        assert (app.rings, app.window_title) == (2, "Your turn! NOP - Friday night")


async def test_the_clock_counts_down_and_stops_ticking_when_it_is_gone():
    async with sit(simple(), deadlines={0: 100.0}) as pilot:
        app = pilot.app
        for now, shown in ((25.5, " 1:15 "), (140, " 0:00 ")):
            app.table.now = lambda now=now: now
            app.table.redraw()
            await settle(app)
            assert shown in screen_text(app)
        app.model.show(replace(app.view(), deadlines={}))
        assert app.table._ticks is None


async def test_a_banner_lies_over_the_table_and_absent_players_are_named():
    async with sit(simple()) as pilot:
        app = pilot.app
        app.banner("Connection lost.")
        for seat, tag, news in (
            (SeatInfo("Bo"), "Bo", "Bo takes over from"),
            (SeatInfo("Bo", away=True), "Bo away", "Bo is away."),
            (SeatInfo("Bo", away=True, stand_in=True), "Bo bot plays", "playing for Bo."),
            (SeatInfo("Bo", resigned=True), "Bo resigned", "Bo resigned."),
        ):
            app.seats[1] = seat
            app.model.show(app.view())
            await settle(app)
            assert all(t in screen_text(app) for t in (tag, news, "Connection lost.", "Western"))
        app.banner("")
        await settle(app)
        assert "Connection lost." not in screen_text(app)


async def test_a_latecomer_reads_who_resigned_and_old_chat_stands_before_the_deal():
    seats = (SeatInfo("Ada"), SeatInfo("Bo", resigned=True), SeatInfo("Cy"))
    match = play_until(deal(3), lambda match: len(match.moves) > 5)
    async with sit(match, seat=None, seats=seats) as pilot:
        log = pilot.app.table.model.log
        log.add_chat(Chat("Cy", "again?", at_table=True), before_the_deal=True)
        latest, *_rest, first = (line.text for line in log.backwards())
        assert (first, latest) == ("Cy: again?", "Bo resigned. A bot plays those cards.")


@pytest.mark.parametrize("text", HOSTILE)
async def test_hostile_names_chat_and_card_names_stay_text(text):
    rows = tuple(row | {"name": text} for row in builtin_deck("nop").cards)
    match = deal(deck=Deck("nop", "hostile", rows))
    play_until(match, lambda match: len(match.moves) > 12 and match.to_act == (0,))
    async with sit(match, names=[clean(text)] * 2, table=clean(text)) as pilot:
        app = pilot.app
        app.hear(text, text)
        app.banner(word_error(NopError("{why}", why=text)))
        app.refuse(word_error(NopError("{why}", why=text)))
        for key in ("x", "i", "escape", "l", "escape", "c"):
            await press(app, key)
            app.post_message(events.Paste(text))
            await settle(app)
            assert clean(text) in screen_text(app)
            assert not set(screen_text(app)) & set("\x1b\x07\u202e")
            segments = [s for strip in strips(app) for s in strip]
            assert not any("@click" in s.style.meta for s in segments if s.style)


def cells(terminal):
    """What can be seen of each cell: of a blank, only its ground."""
    rows = [[terminal.buffer[y][x] for x in range(terminal.columns)] for y in range(terminal.lines)]
    return [[cell if cell.data.strip() else cell.bg for cell in row] for row in rows]


@pytest.fixture
def written(monkeypatch):
    """What a true-colour terminal would be sent."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    console, updates = Console(color_system="truecolor", force_terminal=True), []
    record_updates(monkeypatch, lambda update: updates.append(update.render_segments(console)))
    return updates


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_moving_the_selection_writes_under_4_kb_and_nothing_stale(written, size):
    match = play_until(deal(6, seed=4), lambda m: m.public.round > 6 and m.to_act == (0,))
    async with sit(match, size, names=LONG_NAMES) as pilot:
        app, terminal = pilot.app, pyte.Screen(*size)
        stream = pyte.Stream(terminal)
        app.screen.refresh()
        await settle(app)
        for key in ["right", "down"] * 7:
            stream.feed("".join(written))
            written.clear()
            await press(app, key)
            assert len("".join(written).encode()) < 4096
        stream.feed("".join(written))
        patched = cells(terminal)
        app.screen.refresh()
        await settle(app)
        stream.feed(written[-1])
        assert patched == cells(terminal)
        assert terminal.display == screen_text(app).split("\n")


async def test_an_unchanged_table_writes_nothing(written):
    async with sit(crowded()) as pilot:
        written.clear()
        pilot.app.model.show(pilot.app.view())
        await press(pilot.app, "x")
        assert written == []
        assert not running_timers(pilot.app.table)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_step_to_the_next_card_of_twenty_writes_under_4_kb(written, size):
    async with sit(crowded(), size, names=LONG_NAMES) as pilot:
        for _ in range(19):
            written.clear()
            await press(pilot.app, "right")
            assert 0 < len("".join(written).encode()) < 4096


@pytest.mark.parametrize(
    ("game", "rival"), [("nop", "[╭╔┏].* pt "), ("vaticano", "SHADOWS|GUARDS")]
)
async def test_one_row_short_the_rival_and_the_prompt_are_still_in_sight(game, rival):
    match = play_until(deal(game=game), lambda m: len(m.moves) > 3 and m.to_act == (0,))
    async with sit(match, size=(80, 23)) as pilot:
        text = screen_text(pilot.app)
        assert "YOUR TURN" in text
        assert re.search(rival, "".join(text.split("\n")[1:8]))
