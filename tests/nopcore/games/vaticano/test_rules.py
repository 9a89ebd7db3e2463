"""The rules of docs/vaticano.md, by their numbers."""

from collections import Counter
from itertools import product

import pytest

from nopcore.games.vaticano import moves
from nopcore.games.vaticano.view import Task
from tests.nopcore.games.vaticano.builder import GUARDS, SHADOWS, VaticanoPosition, dealt, refused

# With their own attacks, Urs (sword, sword) and Moth (rope, chain) stop each other.
URS = {"Urs": "Pistol/Helmet"}
MOTH = {"Moth": "Club/Net"}
THREE_GUARDS = {**URS, "Albert": "Sword/Sword", "Martin": "Halberd/Cuirass"}
THREE_SHADOWS = {**MOTH, "Raven": "Rope/Chain", "Ash": "Poison/Cloak"}
LEGEND = {
    "Sword": "Chain",
    "Pistol": "Vest",
    "Halberd": "Net",
    "Crossbow": "Cloak",
    "Rope": "Sword",
    "Club": "Helmet",
    "Dagger": "Cuirass",
    "Poison": "Antidote",
}


def second_round():
    """Nobody has fallen, and the Guards are to exchange Pistol/Helmet and Sword/Sword."""
    duel = VaticanoPosition({**URS, "Albert": "Sword/Sword"}, {**MOTH, "Raven": "Rope/Chain"})
    return duel.fight_a_round()


def quiet(rounds, **options):
    duel = VaticanoPosition(URS, MOTH, **options).fight_a_round()
    for _ in range(rounds - 1):
        duel.rearm().fight_a_round()
    return duel


def test_1_each_side_has_ten_characters_and_sixteen_weapon_cards_in_the_same_pairs():
    pairs = {"character": ["00", "01", "02", "11", "12", "13", "22", "23", "30", "33"]}
    pairs["weapon"] = [a + d for a, d in product("0123", repeat=2)]
    attacks, defences = list(LEGEND), list(LEGEND.values())
    cards = Counter(
        (f.type, f.side, f"{attacks.index(f.attack) % 4}{defences.index(f.defence) % 4}")
        for f in dealt().game.faces
    )
    sides = ("guards", "shadows")
    assert cards == {(kind, side, p): 1 for kind in pairs for side in sides for p in pairs[kind]}


def test_2_a_character_has_its_own_attack_and_its_cards():
    (martin,) = [face for face in dealt().game.faces if face.name == "Martin"]
    assert (martin.attack, martin.defence) == ("Pistol", "Helmet")
    guards, shadows = {"Martin": "Sword/Sword"}, {"Raven": "Rope/Net", **MOTH}
    assert not VaticanoPosition(guards, shadows).attack("Martin", "Raven")["Raven"].fallen
    assert (
        VaticanoPosition(guards, shadows).attack("Martin", "Raven", with_card=True)["Raven"].fallen
    )


def test_2_a_custom_weapon_card_may_lack_its_attack_or_its_defence():
    duel = VaticanoPosition({"Urs": "/Helmet", "Albert": "Pistol/"}, THREE_SHADOWS)
    with refused("has no attack"):
        duel.attack("Urs", "Moth", with_card=True)
    assert duel.attack("Urs", "Moth").attack("Moth", "Albert")["Albert"].fallen


def test_3_the_legend_says_which_defence_stops_which_attack():
    game = dealt().game
    for card, face in enumerate(game.faces):
        stopped = [attack for attack in LEGEND if game.rules.stops(card, attack)]
        assert [LEGEND[attack] for attack in stopped] == [face.defence]


def test_alberts_sword_is_stopped_by_a_chain_and_stops_a_rope():
    duel = VaticanoPosition({"Albert": "Sword/Sword"}, {"Raven": "Rope/Chain"})
    duel.attack("Albert", "Raven", with_card=True)
    assert duel.events[0].stopped_by == duel.cards["Rope/Chain"]
    duel.attack("Raven", "Albert", with_card=True)
    assert duel.events[0].stopped_by == duel.cards["Sword/Sword"]


@pytest.mark.parametrize(("side", "seats"), [("guards", {0}), ("shadows", {1}), ("lot", {0, 1})])
def test_4_the_creator_picks_a_side_or_leaves_it_to_the_lot(side, seats):
    matches = [dealt(seed, side=side) for seed in range(12)]
    assert {match.public.guards for match in matches} == seats
    for match in matches:
        teams = [match.public.teams[seat] for seat in match.game.order(match.public)]
        sides = [{match.game.faces[fighter.card].side for fighter in team} for team in teams]
        assert sides == [{"guards"}, {"shadows"}]


@pytest.mark.parametrize(("side", "seat"), [("guards", 0), ("shadows", 1)])
def test_5_the_guards_start_with_the_treasure(side, seat):
    assert dealt(side=side).public.treasure == seat


def test_6_each_side_draws_five_characters_face_up_and_five_weapon_cards():
    match, other = dealt(0, side="guards"), dealt(1, side="guards")
    teams = tuple(tuple(fighter.card for fighter in team) for team in match.public.teams)
    assert match.events == [moves.GameBegan(1, GUARDS, teams)]
    assert (match.public.wins, match.public.round, match.public.quiet_rounds) == ((0, 0), 1, 0)
    for seat in (GUARDS, SHADOWS):
        assert (len(teams[seat]), len(match.private(seat).cards)) == (5, 5)
        assert match.public.teams[seat] != other.public.teams[seat]
        assert match.private(seat) != other.private(seat)


def test_7_both_sides_arm_at_once_and_the_order_makes_no_difference():
    states = []
    for early, late in ((0, 1), (1, 0)):
        match = dealt()
        arms = [moves.Arm(match.private(seat).cards[::-1]) for seat in (0, 1)]
        assert (match.to_act, len(match.legal(early))) == ((0, 1), 120)
        assert match.play(early, arms[early]) == []
        assert (match.to_act, match.private(early).armed) == ((late,), arms[early].cards)
        assert match.play(late, arms[late])[0].exchanged == (0, 0)
        assert {fighter.shown for team in match.public.teams for fighter in team} == {None}
        states.append(match.state)
    assert states[0] == states[1]


def test_7_every_character_gets_one_card_from_the_hand():
    match = dealt()
    cards = match.private(0).cards
    for wrong in (cards[:4], (*cards[:4], cards[0]), (*cards, cards[0]), match.private(1).cards):
        with refused("Give each character one"):
            match.play(0, moves.Arm(wrong))
    with refused("Arm your characters first"):
        match.play(0, moves.Exchange(()))


def test_8_the_first_attacker_is_drawn_by_lot_in_every_round():
    duel, firsts = quiet(1, stalemate_rule=False), set()
    for round in range(2, 14):
        (first,) = duel.rearm().to_act
        assert duel.events == [moves.RoundBegan(round, first, (0, 0))]
        firsts.add(first)
        duel.fight_a_round()
    assert firsts == {GUARDS, SHADOWS}


def test_9_any_character_attacks_any_enemy_either_way_and_nobody_passes():
    duel = VaticanoPosition(THREE_GUARDS, THREE_SHADOWS)
    ways = product(range(3), range(3), (False, True))
    assert Counter(duel.legal(GUARDS)) == Counter(moves.Attack(*way) for way in ways)
    with refused("time to attack"):
        duel.exchange(GUARDS)
    with refused("not your turn"):
        duel.attack("Moth", "Urs")


def test_9_a_character_attacks_once_a_round_but_is_attacked_again_and_again():
    duel = VaticanoPosition(THREE_GUARDS, THREE_SHADOWS).attack("Urs", "Moth").attack("Moth", "Urs")
    with refused("cannot attack again"):
        duel.attack("Urs", "Raven")
    assert duel.attack("Martin", "Moth")["Moth"].fallen


def test_10_the_attacker_turns_and_both_cards_stay_face_up_even_after_its_own_attack():
    duel = VaticanoPosition(THREE_GUARDS, THREE_SHADOWS).attack("Urs", "Raven")
    urs, raven = duel["Urs"], duel["Raven"]
    assert (urs.turned, urs.shown) == (True, duel.cards["Pistol/Helmet"])
    assert (raven.turned, raven.shown) == (False, duel.cards["Rope/Chain"])
    assert duel.events == [
        moves.Attacked(
            GUARDS, urs.card, urs.shown, False, raven.card, raven.shown, raven.shown, False
        )
    ]
    duel.attack("Moth", "Urs")
    assert (duel["Urs"], duel["Raven"], duel["Albert"].shown) == (urs, raven, None)


@pytest.mark.parametrize(("target", "by"), [("Urs", "Urs"), ("Albert", "Sword/Sword")])
def test_11_either_defence_stops_an_attack_whether_or_not_the_defender_has_turned(target, by):
    for first in ("Urs", "Albert"):
        duel = (
            VaticanoPosition(THREE_GUARDS, THREE_SHADOWS)
            .attack(first, "Moth")
            .attack("Raven", target)
        )
        assert duel.events[0].stopped_by == duel.cards[by]
        assert not duel[target].fallen


def test_12_a_fallen_character_is_out_and_its_card_goes_under_the_pile():
    duel = VaticanoPosition(THREE_GUARDS, THREE_SHADOWS)
    pile = duel.state.piles[SHADOWS]
    duel.attack("Urs", "Ash")
    assert (duel.events[0].stopped_by, duel["Ash"].fallen, duel["Ash"].shown) == (None, True, None)
    assert duel.state.piles[SHADOWS] == (*pile, duel.cards["Poison/Cloak"])
    with refused("cannot attack"):
        duel.attack("Ash", "Urs")
    with refused("No enemy stands there"):
        duel.attack("Moth", "Urs").attack("Albert", "Ash")


def test_13_the_round_ends_only_when_the_side_that_is_due_cannot_attack():
    duel = VaticanoPosition(THREE_GUARDS, MOTH).attack("Urs", "Moth")
    assert duel.to_act == (SHADOWS,)
    assert duel.attack("Moth", "Urs").to_act == (GUARDS,)
    assert not duel["Martin"].turned
    assert duel.attack("Albert", "Moth").events[1:] == [moves.RoundEnded(1)]


def test_14_survivors_stand_upright_and_their_cards_return_to_the_hand():
    duel = (
        VaticanoPosition(URS, {"Ash": "Poison/Cloak", **MOTH})
        .attack("Urs", "Ash")
        .attack("Moth", "Urs")
    )
    assert (duel.board.round, duel.board.tasks) == (2, (Task.EXCHANGE, Task.EXCHANGE))
    assert (duel["Moth"].turned, duel["Moth"].shown, duel["Ash"].fallen) == (False, None, True)
    assert duel.state.hands[SHADOWS].cards == (duel.cards["Club/Net"],)
    assert duel.rearm().state.hands[SHADOWS].armed == (None, duel.cards["Club/Net"])


def test_14_there_is_one_exchange_of_any_cards_and_then_a_free_arming():
    duel = second_round()
    assert sorted(len(move.cards) for move in duel.legal(GUARDS)) == [0, 1, 1, 2]
    with refused("which cards to exchange"):
        duel.arm(GUARDS)
    with refused("Arm your characters first"):
        duel.exchange(GUARDS).exchange(GUARDS)
    duel.arm(GUARDS, "Sword/Sword", "Pistol/Helmet")
    assert duel.state.hands[GUARDS].armed[0] == duel.cards["Sword/Sword"]


def test_14_replacements_come_from_the_top_and_discards_go_under_in_the_order_held():
    duel = second_round()
    held, pile = duel.state.hands[GUARDS].cards, duel.state.piles[GUARDS]
    for wrong in (("Sword/Sword", "Pistol/Helmet"), ("Sword/Sword",) * 2, ("Pistol/Sword",)):
        with refused("in the order that you hold them"):
            duel.exchange(GUARDS, *wrong)
    duel.exchange(GUARDS, "Pistol/Helmet", "Sword/Sword")
    assert (duel.state.hands[GUARDS].cards, duel.state.piles[GUARDS]) == (pile[:2], pile[2:] + held)


def test_14_the_other_side_learns_only_how_many_and_only_once_both_have_armed():
    kept, changed = second_round().exchange(GUARDS), second_round().exchange(GUARDS, "Sword/Sword")
    for duel in (kept, changed):
        assert duel.events == duel.arm(GUARDS).events == duel.exchange(SHADOWS).events == []
    assert kept.board == changed.board
    assert changed.arm(SHADOWS).events[0].exchanged == (1, 0)


def test_15_the_table_warns_a_round_ahead():
    assert [quiet(rounds).events[2:] for rounds in range(1, 5)] == [
        [],
        [],
        [moves.StalemateWarned(1)],
        [moves.StalemateWarned(0)],
    ]


def test_15_after_four_rounds_with_no_fall_one_attack_cannot_be_stopped():
    duel = second_round()
    for _ in range(3):
        duel.rearm().fight_a_round()
    (seat,) = duel.rearm().to_act
    fall = duel.move(seat, moves.Attack(0, 1, False)).events[0]
    assert (fall.unstoppable, fall.stopped_by) == (True, None)
    answer = duel.move(1 - seat, moves.Attack(0, 0, False)).events[0]
    assert (answer.unstoppable, answer.stopped_by) == (False, answer.defender)
    assert duel.fight_a_round().board.quiet_rounds == 0
    assert duel.rearm().fight_a_round().board.quiet_rounds == 1


def test_15_the_option_removes_the_rule_and_its_warning():
    duel = quiet(7, stalemate_rule=False)
    assert duel.events[1:] == [moves.RoundEnded(7)]
    assert not duel.events[0].unstoppable


@pytest.mark.parametrize("holder", [GUARDS, SHADOWS])
def test_16_putting_out_the_last_enemy_wins_the_game_and_the_treasure(holder):
    duel = VaticanoPosition(URS, MOTH, treasure=holder).attack("Urs", "Moth", with_card=True)
    assert duel.events[1] == moves.GameWon(GUARDS, (1, 0), took_treasure=holder == SHADOWS)
    assert (duel.board.treasure, duel.game.scores(duel.board)) == (GUARDS, (1, 0))


def test_17_another_game_follows_with_all_cards_and_the_same_sides():
    duel = VaticanoPosition({"Urs": "Sword/Sword"}, MOTH, wins=(1, 0)).attack("Urs", "Moth")
    board = duel.attack("Moth", "Urs", with_card=True).board
    assert (board.wins, board.winners, board.treasure) == ((1, 1), (), SHADOWS)
    assert (board.game, board.round, board.guards, board.someone_fell) == (2, 1, GUARDS, False)
    assert board.tasks == (Task.ARM, Task.ARM)
    assert [sum(not fighter.fallen for fighter in team) for team in board.teams] == [5, 5]
    assert len({*duel.state.hands[SHADOWS].cards, *duel.state.piles[SHADOWS]}) == 16


def test_17_two_games_win_the_match():
    duel = VaticanoPosition(URS, MOTH, wins=(1, 1)).attack("Urs", "Moth", with_card=True)
    assert (duel.game.winners(duel.board), duel.to_act) == ((GUARDS,), ())
    assert duel.events[-1] == moves.Ended(GUARDS)
