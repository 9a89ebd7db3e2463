from dataclasses import replace
from itertools import product
from random import Random

import pytest

from nopclient.games.vaticano import preview
from nopclient.games.vaticano.names import odds_figure
from nopclient.tui.games.vaticano.layout import lay_out
from nopcore.bots.hints import best_move
from nopcore.bots.search import finish
from nopcore.games.vaticano.ai.odds import chance_to_fall
from nopcore.games.vaticano.moves import Arm, Attack, Attacked, Exchange
from nopcore.games.vaticano.view import Task
from nopcore.protocol.replies import SeatInfo
from tests.nopclient.tui.driver import click, press, screen_text
from tests.nopclient.tui.local_match import LocalApp, play_until, sit
from tests.nopclient.tui.random_input import random_input
from tests.nopclient.tui.vaticano.deals import armoury, deal, duel, exchange, game_won
from tests.nopclient.tui.vaticano.moves import click_card, move_by_keys, move_by_mouse

SIZES = [(80, 24), (120, 40)]


def shown(pilot, seat, place):
    """The text of one character's place."""
    table = pilot.app.table
    region = table.region_of(seat, place)
    return "\n".join(
        table.render_line(y).crop(region.x, region.right).text for y in region.line_range
    )


def name(match, card):
    return match.game.faces[card].name


async def play_at_random(pilot, make_move, done):
    match, rng = pilot.app.match, Random(0)
    while not done(match):
        move = rng.choice(match.legal(0))
        await make_move(pilot, move)
        assert pilot.app.posted.pop() == move


async def test_a_whole_match_is_played_by_keys_alone():
    match = deal()
    async with sit(match) as pilot:
        await play_at_random(pilot, move_by_keys, lambda match: not match.to_act)
        assert "WIN THE MATCH" in screen_text(pilot.app)
    assert {type(move) for seat, move in match.moves if seat == 0} == {Arm, Attack, Exchange}


@pytest.mark.parametrize("size", SIZES)
async def test_a_game_is_played_by_mouse_alone(size):
    match = exchange()
    async with sit(match, size, level="random") as pilot:
        await play_at_random(pilot, move_by_mouse, lambda match: any(match.public.wins))
        assert "WIN GAME 1" in screen_text(pilot.app)


async def test_a_deck_with_nine_kinds_and_half_cards_is_played_and_its_markup_stays_text():
    match = deal(deck=armoury(word="[/{}"))
    hostile = "[@click=app.quit]x[/"
    async with sit(match, names=("Ada", hostile)) as pilot:
        assert hostile in screen_text(pilot.app)
        await play_at_random(pilot, move_by_keys, lambda match: any(match.public.wins))
        await press(pilot.app, "enter", "i", "up", "escape")
        await click(pilot.app, 3, 19)
        assert "[/g-hit0 is stopped by [/s-ward0." in screen_text(pilot.app)


async def test_a_legend_too_long_to_show_always_has_the_selected_attack():
    async with sit(duel(deck=armoury(kinds=12))) as pilot:
        for key in ["right", "down"] * 5:
            await press(pilot.app, key)
            attacks, defences = screen_text(pilot.app).splitlines()[19:21]
            kind = pilot.app.table.selection.stage.kind
            assert kind in attacks.split()
            assert kind.replace("g-hit", "s-ward") in defences.split()
            assert "+" in attacks


async def test_a_card_with_no_attack_cannot_be_wielded_and_says_so():
    match = duel(deck=armoury())
    place = next(
        p for p, c in enumerate(match.private(0).armed) if c and not match.game.faces[c].attack
    )
    async with sit(match) as pilot:
        await click_card(pilot, 0, place, on_card=True)
        assert "That card has no attack." in screen_text(pilot.app)
        await press(pilot.app, "enter", "enter")
        assert not pilot.app.posted[0].with_card


async def test_one_key_accepts_an_arrangement_with_the_widest_cover():
    match = deal()
    faces, team = match.game.faces, match.public.teams[0]

    def cover(move):
        pairs = zip(team, move.cards, strict=True)
        return sum(faces[who.card].defence != faces[card].defence for who, card in pairs)

    widest = max(map(cover, match.legal(0)))
    async with sit(match) as pilot:
        await press(pilot.app, "enter")
        assert cover(pilot.app.posted[0]) == widest


async def test_a_carried_card_shows_what_its_new_holder_would_stop_and_escape_puts_it_back():
    match = deal()
    async with sit(match) as pilot:
        before = dict(pilot.app.table.selection.stage.cards)
        await press(pilot.app, "space", "right")
        assert pilot.app.table.selection.stage.cards == before | {0: before[1], 1: before[0]}
        cards = (match.public.teams[0][1].card, before[0])
        rules, total = match.game.rules, shown(pilot, 0, 1).partition("stops")[2]
        for row in rules.legend:
            assert (row.attack in total) == any(rules.stops(card, row.attack) for card in cards)
        await press(pilot.app, "escape")
        assert pilot.app.table.selection.stage.cards == before
        assert not pilot.app.posted


async def test_the_enemy_arming_first_leaves_the_players_arrangement_alone():
    match = deal()
    async with sit(match) as pilot:
        await press(pilot.app, "1", "3", "2")
        cards = pilot.app.table.selection.stage.cards
        pilot.app.play(1, match.legal(1)[0])
        assert (pilot.app.table.selection.stage.cards, pilot.app.table.selection.stage.held) == (
            cards,
            1,
        )
        assert "Bot 1 · 5 left · ready" in screen_text(pilot.app)


@pytest.mark.parametrize("size", SIZES)
async def test_each_enemy_shows_its_odds_before_the_attack_is_confirmed(size):
    match = duel()
    async with sit(match, size) as pilot:
        await press(pilot.app, "down", "enter")
        attacker = pilot.app.table.selection.stage.cursor
        for target in pilot.app.table.selection.stage.targets:
            chance = chance_to_fall(
                match.game.rules, match.sight(0), Attack(attacker, target, True)
            )
            said = {0: "stops it", 1: "will fall"}.get(chance) or f"{odds_figure(chance)} to fall"
            assert said in shown(pilot, 1, target)
        assert "Legend" in screen_text(pilot.app)
        assert not pilot.app.posted


async def test_a_turned_character_looks_it_and_says_why_it_cannot_attack():
    def turned(match):
        return [place for place, fighter in enumerate(match.public.teams[0]) if fighter.turned]

    match = play_until(deal(), lambda match: turned(match) and match.to_act == (0,), "random")
    place = turned(match)[0]
    async with sit(match) as pilot:
        assert "↷" in shown(pilot, 0, place)
        await press(pilot.app, str(place + 1))
        assert "has already attacked" in screen_text(pilot.app)


async def test_a_rounds_last_attack_stays_in_sight_though_the_board_has_forgotten_it():
    def ended_on_my_attack(match):
        return match.public.tasks[0] is Task.EXCHANGE and last_blow(match).seat == 0

    def last_blow(match):
        return next(event for event in reversed(match.events) if isinstance(event, Attacked))

    match = play_until(deal(), ended_on_my_attack, "random")
    blow = last_blow(match)
    place = [fighter.card for fighter in match.public.teams[1]].index(blow.defender)
    async with sit(match) as pilot:
        lower_half = shown(pilot, 1, place).splitlines()[4:]
        assert match.game.faces[blow.defender_weapon].defence in lower_half[1]
        assert ("FELL" if blow.stopped_by is None else "stopped it") in lower_half[2]


async def test_the_end_of_a_game_stays_until_it_is_put_away_and_takes_no_move():
    match = game_won()
    async with sit(match) as pilot:
        pilot.app.play(1, match.legal(1)[0])
        await press(pilot.app, "1", "right")
        assert "WIN GAME 1" in screen_text(pilot.app)
        assert "the Treasure." in screen_text(pilot.app)
        await press(pilot.app, "enter")
        assert "Game 2 · Round 1" in screen_text(pilot.app)
        assert not pilot.app.posted


async def test_a_resignation_is_not_hidden_by_the_end_of_the_game_before():
    async with sit(game_won()) as pilot:
        pilot.app.model.show(replace(pilot.app.view(), winners=(0,)))
        assert "You won the match!" in screen_text(pilot.app)
        assert "WIN GAME 1" not in screen_text(pilot.app)


@pytest.mark.parametrize(("quiet", "warning"), [(3, "STALEMATE NEAR"), (4, "UNSTOPPABLE")])
async def test_the_table_warns_of_a_stalemate_only_under_that_rule(quiet, warning):
    for rule in (True, False):
        match = duel(**{"stalemate-rule": rule})
        match.state.board.quiet_rounds = quiet
        async with sit(match) as pilot:
            assert (warning in screen_text(pilot.app)) == rule


async def test_a_spectator_sees_backs_and_a_replay_with_open_hands_sees_every_card():
    match = duel()
    face_down = sum(
        fighter.shown is None and not fighter.fallen
        for team in match.public.teams
        for fighter in team
    )
    async with sit(match, seat=None) as pilot:
        await press(pilot.app, "enter", "enter", "1")
        assert screen_text(pilot.app).count("░ ? ░") == face_down
        assert not pilot.app.posted
    hands = (match.private(0), match.private(1))
    async with sit(match, open_hands=hands, locked=True) as pilot:
        assert "░" not in screen_text(pilot.app)
        assert "hidden" not in screen_text(pilot.app)
        assert screen_text(pilot.app).count("†") == 2 * face_down


async def test_any_card_is_inspected_by_key_or_right_click_without_making_a_move():
    match = duel(attacks=2)
    async with sit(match) as pilot:
        await press(pilot.app, "i")
        for seat in (0, 1):
            for place, fighter in enumerate(match.public.teams[seat]):
                await press(pilot.app, str(place + 1))
                assert f"┏ {name(match, fighter.card)} " in screen_text(pilot.app)
            await press(pilot.app, "up")
        await press(pilot.app, "enter")
        await click_card(pilot, 1, 4, button=3)
        assert f"┏ {name(match, match.public.teams[1][4].card)} " in screen_text(pilot.app)
        assert not pilot.app.posted


@pytest.mark.parametrize("moment", [deal, duel, exchange, game_won])
async def test_a_hint_then_enter_makes_the_hinted_move(moment, short_search):
    match = moment()
    advised = finish(best_move(match.game, match.sight(0)))
    async with sit(match) as pilot:
        pilot.app.seats[1] = SeatInfo("Bot", bot=True)
        pilot.app.model.show(pilot.app.view())
        await press(pilot.app, "h", "enter")
        assert pilot.app.posted == [advised]


async def test_the_lot_and_an_attack_each_get_a_moment_that_a_key_cuts_short():
    match = deal()
    async with sit(match, level=None, settings={"motion": True}) as pilot:
        for seat in (0, 1):
            pilot.app.play(seat, match.legal(seat)[0])
        assert "THE LOT" in screen_text(pilot.app)
        await press(pilot.app, "x")
        assert "THE LOT" not in screen_text(pilot.app)
        pilot.app.play(match.to_act[0], match.legal(match.to_act[0])[0])
        assert ("STOPPED" if match.events[-1].stopped_by is not None else "A FALL") in screen_text(
            pilot.app
        )


@pytest.mark.parametrize(
    ("seat", "deck"), [(0, None), (1, armoury(12, "{} 漢字 [b] of the Papal See")), (None, None)]
)
async def test_random_keys_clicks_and_resizes_leave_a_table_that_can_go_on(seat, deck):
    match = deal(deck=deck)
    async with sit(match, seat=seat, level=None, settings={"motion": True}) as pilot:
        app, rng = pilot.app, Random(0)

        def others_move():
            others = [other for other in match.to_act if other != seat]
            if others and rng.random() < 0.3:
                app.play(others[0], rng.choice(match.legal(others[0])))

        await random_input(pilot, seed=3, after_each=others_move)
        await press(app, "escape", "escape")
        assert app.screen is app.match_screen
        if seat in match.to_act:
            move = match.legal(seat)[-1]
            await move_by_keys(pilot, move)
            assert match.moves[-1] == (seat, move)
        assert len(match.moves) > 2


def test_snapshot_of_arming(snap_compare, monkeypatch):
    monkeypatch.setattr(preview, "SystemRandom", lambda: Random(0))
    assert snap_compare(LocalApp(deal()), ["right", "space", "right"], terminal_size=(80, 24))


def test_snapshot_of_a_duel(snap_compare):
    assert snap_compare(LocalApp(duel(attacks=3)), ["down", "enter"], terminal_size=(120, 40))


@pytest.mark.parametrize("arming", [False, True])
def test_the_prompt_stays_on_the_table_from_the_height_that_a_tutorial_leaves(arming):
    for width, height in product((80, 110), range(19, 45)):
        layout = lay_out(width, height, arming)
        assert layout.header.bottom <= layout.far.y and layout.prompt.bottom <= height
