"""The deals that the search imagines."""

from collections import Counter
from random import Random

import pytest

from nopcore.games import GAMES
from nopcore.games.vaticano.moves import Attacked, GameBegan, RoundBegan
from nopcore.games.vaticano.view import Task
from tests.nopcore.bots.play import decisions, sight_of, usual
from tests.nopcore.games.samples import matches, zones

pytestmark = pytest.mark.usefixtures("short_search")


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("latest", [None, 7, 0], ids=["all events", "the latest", "none"])
def test_a_deal_gives_the_seat_its_own_views_and_has_every_card_once(name, latest):
    rng = Random(3)
    for game, state, seat, events in decisions(name, 8):
        known = events if latest is None else events[max(0, len(events) - latest) :]
        planner = game.planner(sight_of(game, state, seat, known), rng)
        for _ in range(3):
            dealt = planner.deal(rng)
            assert sight_of(game, dealt, seat) == sight_of(game, state, seat)
            zones(name).check_cards(game, dealt)


@pytest.mark.parametrize("name", GAMES)
def test_the_candidates_are_legal_and_all_different(name):
    rng = Random(4)
    for game, state, seat, events in decisions(name, 8):
        sight = sight_of(game, state, seat, events)
        candidates = game.planner(sight, rng).candidates(rng)
        assert 0 < len(candidates) == len(set(candidates))
        assert set(candidates) <= set(game.legal(sight.public, sight.private, seat))


def test_every_unseen_card_of_nop_turns_up_in_the_rivals_hand():
    game, rng = usual("nop"), Random(5)
    state, events = game.start(bytes(32))
    planner = game.planner(sight_of(game, state, 0, events), rng)
    held = {card for _ in range(600) for card in planner.deal(rng).hands[1].cards}
    assert held == set(game.rules.production) - set(state.hands[0].cards)


def test_face_up_weapons_are_dealt_to_the_characters_that_show_them():
    rng = Random(6)
    for game, state, seat, events in decisions("vaticano", 8):
        dealt = game.planner(sight_of(game, state, seat, events), rng).deal(rng)
        for place, fighter in enumerate(state.board.teams[1 - seat]):
            if fighter.shown is not None:
                assert game.faces[dealt.hands[1 - seat].armed[place]] == game.faces[fighter.shown]


def test_a_weapon_seen_in_the_last_round_is_still_held_if_none_was_exchanged():
    rng, checked = Random(7), 0
    for game, steps in matches("vaticano"):
        for state, seat, _, _, _, events in steps:
            began, enemy = events[-1], 1 - seat
            if not isinstance(began, RoundBegan) or began.round == 1 or began.exchanged[enemy]:
                continue
            seen = _survivors_weapons(events[:-1], enemy)
            dealt = game.planner(sight_of(game, state, seat, events), rng).deal(rng)
            armed = [card for card in dealt.hands[enemy].armed if card is not None]
            assert dealt.board.tasks[seat] is Task.ATTACK
            assert Counter(seen.values()) <= Counter(game.rules.lookalike[c] for c in armed)
            checked += bool(seen)
    assert checked > 10


def _survivors_weapons(events, seat):
    start = max(at for at, event in enumerate(events) if isinstance(event, RoundBegan | GameBegan))
    seen = {}
    for event in events[start:]:
        if isinstance(event, Attacked) and event.seat == seat:
            seen[event.attacker] = event.attacker_weapon
        elif isinstance(event, Attacked):
            seen[event.defender] = event.defender_weapon
            if event.stopped_by is None:
                del seen[event.defender]
    return seen
