"""What the table, the log and the result show without being asked: whose, how much, and what."""

import re
from functools import partial

import pytest
from rich.cells import cell_len
from textual.geometry import Region

from nopclient.games import game_text
from nopclient.i18n import set_language
from nopclient.model.table.timeline import Timeline
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.drawing.digits import paint_number
from nopclient.tui.drawing.themes import PALETTES, seat_ink
from nopclient.tui.games.vaticano import pictures
from nopclient.tui.replay.chart import paint_chart
from nopcore.games import GAMES
from nopcore.games.nop.moves import Added, Claimed, Troubled
from nopcore.games.vaticano.moves import GameWon
from nopcore.protocol.replies import SeatInfo
from tests.nopclient.games.test_nop_text import view_of
from tests.nopclient.tui.driver import press, screen_text, settle
from tests.nopclient.tui.local_match import deal, play_until, sit
from tests.nopclient.tui.nop.scenes import LONG_NAMES, scene
from tests.nopclient.tui.staged import result, staged
from tests.nopcore.records import honest_record

SIZES = [(80, 23), (120, 40), (200, 55)]
PROJECTS = ("Cat Advert", "Western", "Musical", "Unboxing", "Whodunnit", "Interview")


def table_of(seats, **how):
    return scene(["Diva"], *[[name] for name in PROJECTS[:seats]], **how)


def lines_of(canvas):
    return ["".join(text for text, *_ink in canvas.runs(y)) for y in range(canvas.height)]


def inks_of(canvas, text):
    """The pen and the ground at the start of each place where a text stands."""
    found = []
    for y, line in enumerate(lines_of(canvas)):
        inks = [(pen, ground) for run, pen, ground in canvas.runs(y) for _glyph in run]
        found += [inks[at.start()] for at in re.finditer(re.escape(text), line)]
    return found


def shows_large(text, number):
    figure = Canvas(7, 3)
    end = paint_number(figure, 0, 0, number, "")
    rows, lines = [row[:end] for row in lines_of(figure)], text.split("\n")
    return any(
        [line[x : x + end] for line in lines[y : y + 3]] == rows
        for y, top in enumerate(lines)
        for x in range(len(top))
    )


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("seats", [2, 6])
async def test_your_score_stays_in_sight_while_you_choose_a_project(seats, size):
    others = [[name] for name in PROJECTS[1:3] + PROJECTS[4:] + PROJECTS[:1]][: seats - 1]
    match = scene(["Diva"], ["Unboxing: Tripod"], *others, scores=(3,) + (0,) * (seats - 1))
    async with sit(match, size, level=None) as pilot:
        await press(pilot.app, "enter")
        text = screen_text(pilot.app)
        assert "Choose your next Project" in text and "6 to go" in text
        assert re.search("━+┄+ +4 ", text)
        assert "You claimed Unboxing" in text or (seats, size) == (6, SIZES[0])


async def test_a_filled_slot_looks_the_same_on_a_rivals_line_as_on_your_card():
    own, rival = ["Unboxing: Tripod"], ["Western: Camera"]
    async with sit(
        scene(["Diva"], own, rival, *[[name] for name in PROJECTS[4:]], ["Musical"])
    ) as pilot:
        assert inks_of(pilot.app.table.canvas, "[■]") == [("background", "blue")] * 2


async def test_a_brace_and_a_band_hold_each_rivals_lines_together():
    match = scene(
        ["Diva"], ["Unboxing"], ["Western", "Musical"], ["Life Hack", "Interview"], ["Whodunnit"]
    )
    async with sit(match) as pilot:
        rows, canvas = screen_text(pilot.app).split("\n")[1:6], pilot.app.table.canvas
        assert [re.findall("[┏┗]", row) for row in rows] == [["┏"], ["┗"], ["┏"], ["┗"], []]
        names = ("Western", "Musical", "Life Hack", "Interview", "Whodunnit")
        grounds = [inks_of(canvas, name)[0][1] for name in names]
        assert grounds == ["surface"] * 2 + ["background"] * 2 + ["surface"]


@pytest.mark.parametrize("size", SIZES[1:])
@pytest.mark.parametrize("seats", [2, 4, 6])
async def test_a_large_window_has_whole_names_and_large_scores(seats, size):
    scores = (7, 3, 4, 5, 2, 6)[:seats]
    async with sit(table_of(seats, scores=scores), size, names=LONG_NAMES) as pilot:
        text = screen_text(pilot.app)
        assert all(name in text for name in LONG_NAMES[1:seats])
        # Six players at 120x40 have rows enough only for the names.
        if (seats, size) != (6, (120, 40)):
            narrow = "\n".join("".join(c * cell_len(c) for c in row) for row in text.split("\n"))
            # And a name of 24 cells leaves a third of that window no room for a large score.
            wanted = [n for seat, n in enumerate(scores) if (seats, size, seat) != (4, SIZES[1], 2)]
            assert all(shows_large(narrow, score) for score in wanted)


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_every_seat_has_a_colour_of_its_own_even_among_sixteen(palette):
    inks = [seat_ink(seat) for seat in range(max(game.seat_range[-1] for game in GAMES.values()))]
    for colours in (palette.colours, palette.sixteen):
        assert len({colours[ink] for ink in inks}) == len(inks)


async def test_a_player_has_one_colour_and_what_matters_has_a_sign_in_the_log():
    match = table_of(3)
    card, (mine, his, hers) = (
        match.private(0).cards[0],
        (own[0].card for own in match.public.projects),
    )
    match.events += [
        Added(1, card, his),
        Claimed(1, his, 2),
        Troubled(1, card, hers, 2, True),
        Troubled(1, card, mine, 0, True),
    ]
    async with sit(match, (200, 55), names=("Ada", "Bo Li", "Cy")) as pilot:
        app = pilot.app
        app.hear("Bo Li", "Sorry!")
        await settle(app)
        for word in ("Bo", "Li"):
            assert [pen for pen, _ in inks_of(app.table.canvas, word)] == ["seat-1 bold"] * 6
        lines = ("· Bo Li added", "★ Bo Li claimed", "× Bo Li blocked Cy's", "! Bo Li blocked your")
        for _table_and_then_the_whole_log in range(2):
            assert all(line in screen_text(app) for line in (*lines, "“ Bo Li: Sorry!"))
            await press(app, "l")


@pytest.mark.parametrize(("language", "status"), [("en", "bot plays"), ("it", "gioca un bot")])
async def test_a_stand_in_is_named_in_whole_words_at_a_full_table(language, status):
    set_language(language)
    seats = tuple(SeatInfo(name, stand_in=name == LONG_NAMES[1]) for name in LONG_NAMES)
    async with sit(table_of(6), seats=seats) as pilot:
        assert status in screen_text(pilot.app).split("\n")[1]


@pytest.mark.parametrize(("size", "drawn"), [((80, 24), False), ((100, 30), True)])
async def test_a_small_portrait_has_a_margin_or_is_left_out(size, drawn):
    async with sit(deal(game="vaticano"), size) as pilot:
        rows, view = screen_text(pilot.app).split("\n"), pilot.app.view()
        for place, fighter in enumerate(view.public.teams[0]):
            x, y, width, _height = pilot.app.table.region_of(0, place)
            card = [row[x : x + width] for row in rows[y : y + 4]]
            art = pictures.miniature(view.game.faces[fighter.card])
            assert re.fullmatch(r".\d \w+ [─═]+.", card[0])
            if drawn:
                assert [row[-6:-1] for row in card[1:]] == [f" {line:<3} " for line in art]
            else:
                assert all(re.fullmatch(r".[†◇] \w+ +.", row) for row in card[1:3])


@pytest.mark.parametrize(
    ("reader", "wins", "sentence"),
    [
        (0, (1, 0), "You won game 1. The"),
        (0, (1, 1), "You won game 2. That makes one game each. The"),
        (1, (1, 1), "Ada won game 2. That makes one game each. The"),
        (1, (2, 1), "Ada won game 3. The"),
    ],
)
def test_a_game_that_was_won_never_reads_as_a_draw(reader, wins, sentence):
    view = view_of(deal(game="vaticano"), reader)
    assert game_text("vaticano").event(view, GameWon(0, wins, True)).startswith(sentence)


async def test_in_italian_an_enemy_is_a_bersaglio_and_its_odds_are_a_sentence():
    set_language("it")
    match = play_until(deal(game="vaticano"), lambda m: m.public.tasks[0] == "attack")
    async with sit(match, (120, 40), level=None) as pilot:
        await press(pilot.app, "enter")
        text = screen_text(pilot.app)
        assert "Bersaglio" in text and "i Esamina" in text
        assert re.search(r"La probabilità che cada è \d+%\.", text)


def test_tied_lines_are_drawn_double_in_both_colours_and_neither_is_broken():
    timeline = Timeline(honest_record())
    timeline.scores, timeline.last = [(0, 0)] * 4 + [(2, 0)] * 4 + [(2, 2)] * 4, 11
    canvas = Canvas(23, 3)
    paint_chart(canvas, Region(0, 0, 23, 3), timeline)
    assert [line[3:15] for line in lines_of(canvas)] == [
        "    ╭───╤═══",
        "    │   │   ",
        "════╧───╯   ",
    ]
    assert [pen for pen, _ in inks_of(canvas, "═")].count("seat-0") in (3, 4)
    assert {pen for pen, _ in inks_of(canvas, "═")} == {"seat-0", "seat-1"}


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("game", "seats"), [("nop", 2), ("nop", 6), ("vaticano", 2)])
async def test_the_result_names_every_deed_and_has_the_path_last(apps, game, seats, size):
    names = ("Anna", "Zoë", "Bo", "Cy", "Di", "Ed")[:seats]
    app = staged(apps.profile("anna"), partial(result, game=game, names=names))
    anna = await apps.open(app, size)
    await anna.sees("Good game.")
    deeds = [deed for one in app.screen.model.placings() for deed in one.deeds]
    assert deeds and all(deed.name in anna.text for deed in deeds)
    if game == "vaticano":
        fallen = "".join(re.findall(r"× \w+|Fell: .*", anna.text))
        assert all((deed.name not in fallen) == deed.counts for deed in deeds)
    assert "r Rematch" in anna.text and "Record: ~" in anna.text.split("\n")[-2]
    assert {pen for pen, _ in inks_of(app.screen.surface.canvas, "Zoë")} <= {
        "seat-1 bold",
        "seat-1",
    }
