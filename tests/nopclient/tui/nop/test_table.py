from dataclasses import replace
from random import Random

import pytest
from textual import events

from nopclient.i18n import set_language
from nopclient.tui.table.art import gallery
from nopcore.decks.builtin import builtin_deck
from nopcore.games.deck import Deck
from nopcore.games.nop.moves import CauseProblem, OpenProject, Pass, SolveProblem
from nopcore.games.nop.view import Phase
from tests.nopclient.tui.driver import click_text, mouse, press, resize, screen_text, settle
from tests.nopclient.tui.local_match import deal, play_until, sit
from tests.nopclient.tui.nop.moves import play_by_keys, play_by_mouse
from tests.nopclient.tui.nop.scenes import LONG_NAMES, crowded, scene
from tests.nopclient.tui.random_input import random_input


def prompt(app):
    """The two rows above the hand at 80x24, as one line."""
    return " ".join(" ".join(screen_text(app).split("\n")[13:15]).split())


@pytest.mark.parametrize(
    ("play", "seats", "size"),
    [
        (play_by_keys, 2, (80, 24)),
        (play_by_keys, 6, (120, 40)),
        (play_by_mouse, 3, (80, 24)),
    ],
)
async def test_a_whole_match_is_played_by_keys_alone_or_by_mouse_alone(play, seats, size):
    match, rng, meant = deal(seats, options={"second-project": True, "target": 6}), Random(1), []
    async with sit(match, size, level="easy") as pilot:
        while match.to_act:
            meant.append(rng.choice(match.legal(0)))
            await play(pilot, meant[-1])
        assert pilot.app.posted == meant
        assert "MATCH OVER" in screen_text(pilot.app)


@pytest.mark.parametrize("play", [play_by_keys, play_by_mouse])
async def test_every_kind_of_move_can_be_made_at_a_crowded_table(play):
    legal = crowded().legal(0)
    last_of_each_kind = list({type(move): move for move in legal}.values())
    assert {OpenProject, SolveProblem, CauseProblem, Pass} < set(map(type, last_of_each_kind))
    async with sit(crowded(), level=None) as pilot:
        app = pilot.app
        for move in last_of_each_kind:
            await play(pilot, move)
            app.match = crowded()
            app.model.show(app.view())
            await settle(app)
        assert app.posted == last_of_each_kind


async def test_the_first_choice_waits_for_the_others_and_theirs_does_not_move_the_cursor():
    match = deal(3)
    async with sit(match, level=None) as pilot:
        app, third = pilot.app, match.private(0).reserve[2]
        await press(app, "3")
        app.play(1, match.legal(1)[0])
        await press(app, "enter")
        assert match.private(0).chosen == third
        assert "It is shown when all have chosen." in prompt(app)
        assert "has chosen" in screen_text(app)


@pytest.mark.parametrize(
    ("card", "mine", "theirs", "told"),
    [
        ("Stunt Double", "Cooking Show", "Western", "fills Situation and Star on Cooking Show."),
        ("Sock Puppet", "Cat Advert: Diva", "Western", "Its other icon is wasted."),
        ("Diva", "Unboxing: Camera", "Western", "You score 1 point!"),
        ("Diva", "Cat Advert: Drone Shot", "Western", "You score 2 points! That wins the match."),
        ("Flat Battery", "Unboxing", "Western", "blocks Bot 1's Western."),
        ("Flat Battery", "Horror Short", "Western: Lost Footage", "and blocks nothing."),
        ("Flat Battery", "Unboxing", "Western: Lost Footage", "would block your own Unboxing!"),
        ("Flat Battery", "Unboxing: Lost Footage", "Blooper Reel: Diva", "Bot 1 scores 1 point!"),
        (
            "Gaffer Tape",
            "Unboxing: Flat Battery, Diva",
            "Western",
            "also fills Object on Unboxing.",
        ),
        ("Strong Coffee", "Cat Advert", "Whodunnit: Flat Battery", "that Bot 1's Whodunnit needs."),
        ("Camera", "Cat Advert: Tripod", "Western", "you have no open slot for Object."),
        ("Strong Coffee", "Cat Advert", "Western", "has no Problem to solve, and no slot to fill."),
    ],
)
async def test_the_prompt_tells_the_outcome_before_a_card_is_played(card, mine, theirs, told):
    async with sit(scene([card], [mine], [theirs], scores=(8, 0))) as pilot:
        await press(pilot.app, "1")
        assert told in prompt(pilot.app)


async def test_a_card_that_fits_nowhere_is_dashed_and_enter_does_nothing():
    async with sit(scene(["Camera", "Diva"], ["Cat Advert: Tripod"], ["Western"])) as pilot:
        app = pilot.app
        assert "Diva fills Character" in prompt(app)
        assert "╭ ■ ┄┄" in screen_text(app)
        await press(app, "1", "enter")
        assert "Camera fits nowhere" in prompt(app)
        assert not app.posted


async def test_passing_asks_first_only_with_a_useful_card():
    async with sit(scene(["Diva"], ["Cat Advert"], ["Western"]), level=None) as pilot:
        await press(pilot.app, "p")
        assert "Diva could be of use." in prompt(pilot.app)
        await press(pilot.app, "escape", "p")
        assert not pilot.app.posted
        await press(pilot.app, "p")
        assert pilot.app.posted == [Pass()]
    async with sit(scene(["Diva"], ["Cat Advert: Villain"], ["Western"]), level=None) as pilot:
        await press(pilot.app, "p")
        assert pilot.app.posted == [Pass()]


async def test_a_click_aims_and_only_a_second_click_plays():
    match = scene(["Flat Battery"], ["Cat Advert"], ["Western"], ["Musical"])
    async with sit(match, level=None) as pilot:
        app = pilot.app
        await click_text(app, "Western")
        await click_text(app, "Musical")
        assert "blocks Bot 2's Musical" in prompt(app)
        assert not app.posted
        await click_text(app, "Musical")
        assert match.public.projects[2][0].blocked


async def test_the_wheel_moves_along_the_hand():
    async with sit(scene(["Camera", "Diva"], ["Cat Advert"], ["Western"])) as pilot:
        await mouse(pilot.app, events.MouseScrollDown, 40, 20)
        assert "Diva fills" in prompt(pilot.app)


async def test_the_last_move_a_block_and_a_near_win_are_marked_without_colour():
    match = scene(
        ["Flat Battery"],
        ["Horror Short: Lost Footage"],
        ["Western"],
        ["Cat Advert: Sock Puppet"],
        scores=(0, 0, 8),
    )
    match.answered = [1, 1, 1]
    async with sit(match, level=None) as pilot:
        await click_text(pilot.app, "Western")
        await press(pilot.app, "enter")
        text = screen_text(pilot.app)
        assert "◆ Western" in text
        assert "× Flat Battery" in text
        assert "[!]" in text
        assert "match point  8!" in text


async def test_any_project_and_the_discards_can_be_looked_at():
    match = scene(["Diva"], ["Unboxing: Tripod"], ["Western: Rubber Chicken, Flat Battery"])
    async with sit(match, level=None) as pilot:
        app = pilot.app
        await click_text(app, "Western")
        assert "Rubber Chicken fills one slot" in prompt(app)
        await press(app, "right")
        assert "Flat Battery blocks a Project" in prompt(app)
        await press(app, "escape", "enter", "d", "right")
        assert "Tripod fills one slot" in prompt(app)


async def test_a_spectator_sees_no_hand_and_a_replay_can_show_them_all():
    match = scene(["Rubber Chicken"], ["Unboxing"], ["Western"])
    async with sit(match, seat=None) as pilot:
        app = pilot.app
        await press(app, "enter", "p", "h", "1")
        assert "Rubber" not in screen_text(app)
        assert not app.posted
        hands = (match.private(0), match.private(1))
        app.model.show(replace(app.view(), open_hands=hands, locked=True))
        await settle(app)
        assert "Rubber Chicken" in screen_text(app)


@pytest.mark.parametrize("motion", [True, False])
async def test_a_claim_gets_a_moment_that_never_takes_a_key(motion):
    match = scene(["Diva"], ["Unboxing: Tripod"], ["Western"])
    async with sit(match, level=None, settings={"motion": motion}) as pilot:
        app = pilot.app
        app.table.set_interval = lambda *_: None
        await press(app, "enter")
        assert ("IN THE CAN" in screen_text(app)) == motion
        await press(app, "enter")
        assert match.public.phase is Phase.PLAY
        assert "IN THE CAN" not in screen_text(app)


async def test_a_block_and_a_win_get_moments_that_pass():
    match = scene(["Flat Battery"], ["Unboxing"], ["Western"])
    async with sit(match, level=None, settings={"motion": True}) as pilot:
        app = pilot.app
        app.table.set_interval = lambda *_: None
        await press(app, "enter")
        app.model.show(replace(app.view(), winners=(0,)))
        seen = []
        for _frame in range(21):
            await settle(app)
            seen.append([t for t in ("CUT!", "THAT'S A WRAP") if t in screen_text(app)])
            app.table.next_frame()
        assert (seen[0], seen[10], seen[-1]) == (["CUT!"], ["THAT'S A WRAP"], [])


async def test_six_players_with_three_projects_each_all_fit_at_80x24():
    async with sit(crowded(), names=LONG_NAMES) as pilot:
        text = screen_text(pilot.app)
        faces = pilot.app.match.game.faces
        for own in pilot.app.match.public.projects:
            assert all(faces[project.card].name[:4] in text for project in own)


async def test_card_names_follow_the_language():
    set_language("it")
    try:
        async with sit(scene(["Grandma"], ["Cat Advert"], ["Western"])) as pilot:
            assert "Nonna" in screen_text(pilot.app)
            assert "Spot col gatto" in screen_text(pilot.app)
    finally:
        set_language("en")


def test_every_built_in_card_has_two_pictures_of_its_own():
    names = [row["name"] for row in builtin_deck("nop").cards]
    for suffix, width, height in (("", 11, 3), (" (large)", 14, 5)):
        pictures = [gallery("nop")[name + suffix] for name in names]
        assert len(set(pictures)) == len(names)
        assert all(len(lines) == height and max(map(len, lines)) <= width for lines in pictures)


def tiny_deck():
    """The least and the most that a custom deck may have: few cards, long names, ten slots."""
    long = "A Very Long Name of Forty Characters 漢字"
    return Deck(
        "nop",
        "tiny",
        (
            {"type": "project", "name": long, "icons": ["star"] * 10, "points": 30},
            {"type": "project", "name": "P", "icons": ["object"], "points": 1, "copies": 5},
            {"type": "production", "name": long, "icons": ["object", "object"], "copies": 4},
            {"type": "production", "name": "Q", "icons": ["problem"]},
            {"type": "production", "name": "R", "icons": ["power-up", "power-up"]},
        ),
    )


@pytest.mark.parametrize(
    ("start", "seat"),
    [
        (lambda: deal(2, deck=tiny_deck(), options={"target": 30}), 0),
        (lambda: deal(4, options={"second-project": True}), 0),
        (crowded, 0),
        (lambda: deal(5), None),
    ],
    ids=["tiny deck", "four players", "crowded", "spectator"],
)
async def test_random_keys_clicks_and_resizes_never_crash_or_strand_the_table(start, seat):
    async with sit(start(), seat=seat, level="random", settings={"motion": True}) as pilot:
        app = pilot.app
        app.level = app.level if seat == 0 else None

        def move_on():
            if not app.match.to_act:
                app.match = start()
                app.model.show(app.view())
            elif (mover := app.match.to_act[0]) != seat:
                app.play(mover, app.match.legal(mover)[0])

        await random_input(pilot, seed=1, after_each=move_on)
        await press(app, "escape", "escape", "escape")
        assert app.screen is app.match_screen
        while seat is not None and seat not in app.match.to_act:
            move_on()
        if seat is not None:
            move = app.match.legal(0)[0]
            await play_by_keys(pilot, move)
            assert app.posted[-1] == move


async def test_a_huge_hand_scrolls_and_keeps_the_chosen_card_whole():
    match = play_until(deal(2), lambda match: match.public.phase is Phase.PLAY)
    while match.public.hand_sizes[0] < 45 or match.to_act != (0,):
        match.play(match.to_act[0], Pass())
    async with sit(match, level=None) as pilot:
        await press(pilot.app, "1")
        assert "►" in screen_text(pilot.app).split("\n")[19]
        await press(pilot.app, "left")
        await resize(pilot.app, 81, 24)
        assert "◄" in screen_text(pilot.app).split("\n")[19]
        assert screen_text(pilot.app).split("\n")[22].count("═") > 0
