"""Rules 1 to 19 of docs/nop.md."""

from collections import Counter

import pytest

from nopcore.decks.builtin import builtin_deck
from nopcore.games.nop import moves
from nopcore.games.nop.game import Nop
from nopcore.match import Match
from tests.nopcore.games.nop.builder import (
    ME,
    RIVAL,
    THIRD,
    NopPosition,
    blocked,
    project,
    refused,
    seat,
)


def dealt(seats=2, seed=0):
    return Match(Nop(builtin_deck("nop"), {}, seats), bytes([seed]) * 32)


def faces(kind):
    return [face for face in dealt().game.faces if face.type == kind]


def test_1_there_is_a_pile_of_projects_and_a_pile_of_production_cards():
    match = dealt()
    kinds = [face.type for face in match.game.faces]
    assert [kinds[card] for card in match.state.pile] == ["production"] * 94
    assert [kinds[card] for card in match.state.project_pile] == ["project"] * 24


def test_2_projects_have_points_and_slots_and_production_cards_one_or_two_icons():
    production = Counter("".join(sorted(face.letters)) for face in faces("production"))
    pairs = dict.fromkeys(["OS", "CO", "CS", "OU", "SU", "CU"], 4)
    assert production == {"O": 18, "S": 18, "C": 18, "U": 7, "P": 15, **pairs}
    slots = {
        1: "O* S* C* P* U*",
        2: "OSC OSC* OS** SC** OC** OOS* SSC* OCC* OSU* SCU* OCU* OSCP OSP**",
        3: "OSC*** OOSC** OSSC** OSCC** OSCU** OOSCP* OSSCP* OSCCP*",
        4: "OOSSC** OSSCCU* OOSCCU* OSSCCP**",
    }
    expected = [(points, letters) for points, row in slots.items() for letters in row.split()]
    assert [(face.points, face.letters) for face in faces("project")] == expected


@pytest.mark.parametrize("icon", "OSCU")
def test_3_a_star_takes_any_icon(icon):
    assert NopPosition(seat(project("**"), hand=icon)).add(icon).needs() == ["*"]


def test_3_a_star_never_takes_a_problem():
    table = NopPosition(seat(project("**"), hand="P"))
    with refused("fills no open slot"):
        table.add("P")
    assert table.trouble(ME).needs() == ["**"]


def test_4_a_problem_stands_alone_and_a_project_asks_for_one_at_most():
    assert {face.letters for face in faces("production") if "P" in face.letters} == {"P"}
    assert max(face.letters.count("P") for face in faces("project")) == 1


@pytest.mark.parametrize("seats", range(2, 7))
def test_5_two_to_six_play_and_the_lot_can_fall_on_any(seats):
    assert list(Nop.seat_range) == [2, 3, 4, 5, 6]
    matches = [dealt(seats, seed) for seed in range(30)]
    assert {match.public.first for match in matches} == set(range(seats))
    for match in matches:
        first = match.public.first
        assert (match.public.turn, match.events) == (first, [moves.Dealt(first)])
        assert match.game.order(match.public) == (*range(first, seats), *range(first))


def test_6_everyone_gets_three_of_each_and_the_first_projects_are_shown_together():
    match = dealt(3)
    assert match.public.hand_sizes == match.public.reserve_sizes == (3, 3, 3)
    assert match.to_act == (0, 1, 2)
    choices = [match.private(who).reserve[1] for who in range(3)]
    for who in (2, 0):
        assert match.play(who, moves.ChooseProject(choices[who])) == []
    assert (match.public.projects, match.to_act) == (((), (), ()), (1,))
    assert match.private(0).chosen == choices[0]
    shown = match.play(1, moves.ChooseProject(choices[1]))
    assert shown == [moves.Started(who, card) for who, card in enumerate(choices)]
    assert (match.public.reserve_sizes, match.to_act) == ((2, 2, 2), (match.public.first,))
    assert match.private(0).chosen is None


def test_6_a_match_starts_with_no_points_scored_and_no_right_used():
    board = dealt().public
    assert (board.round, board.scores) == (1, (0, 0))
    assert (board.opened_extra, board.again) == ((False, False), False)


def test_6_nobody_plays_before_choosing_or_chooses_twice():
    match = dealt()
    with refused("Choose a Project first"):
        match.play(0, moves.Pass())
    with refused("not in your reserve"):
        match.play(0, moves.ChooseProject(match.private(1).reserve[0]))
    match.play(0, match.legal(0)[0])
    with refused("not your turn"):
        match.play(0, moves.ChooseProject(match.private(0).reserve[0]))


def test_7_the_sizes_of_hidden_zones_are_public_and_so_are_the_discards():
    table = NopPosition(seat(blocked("O"), hand="U S"), pile="O S C", project_pile="OO").solve("U")
    board = table.board
    assert (board.hand_sizes, board.reserve_sizes) == ((2, 0), (2, 2))
    assert (board.pile_size, board.project_pile_size) == (2, 1)
    assert table.discards() == ["P", "U"]


def test_8_a_turn_is_one_card_and_then_one_draw():
    table = NopPosition(seat(project("OOO"), hand="O O"), pile="S C").add("O")
    assert (table.hand(), table.to_act) == ("O S", (RIVAL,))
    with refused("not your turn"):
        table.move(moves.Pass(), by=ME)


def test_8_play_goes_clockwise_and_a_round_starts_with_the_first_player():
    table = NopPosition(seat(), seat(), seat(), first=THIRD)
    turns = [(table.passes().board.turn, table.board.round) for _ in range(4)]
    assert turns == [(RIVAL, 1), (THIRD, 2), (ME, 2), (RIVAL, 2)]


def test_9_passing_is_legal_even_with_a_useful_card_and_still_draws():
    table = NopPosition(seat(project("O"), hand="O"), pile="S").passes()
    assert (table.hand(), table.events) == ("O S", [moves.Passed(ME)])


def test_10_a_component_goes_on_your_own_project_and_the_other_cards_on_anyones():
    table = NopPosition(
        seat(project("O"), blocked("S"), hand="O P U"), seat(project("O"), blocked("S"))
    )
    ways = [(type(move), table.board.find(move.project)) for move in table.legal[:-1]]
    assert ways == [
        (moves.AddComponent, (ME, 0)),
        (moves.CauseProblem, (ME, 0)),
        (moves.CauseProblem, (RIVAL, 0)),
        (moves.SolveProblem, (ME, 1)),
        (moves.SolveProblem, (RIVAL, 1)),
    ]
    with refused("your own Projects"):
        table.add("O", on=RIVAL)


def test_10_only_a_card_in_hand_is_played_and_only_on_a_project_in_play():
    table = NopPosition(seat(project("OO"), hand="O"), seat(hand="O"))
    mine, theirs = table.state.hands
    with refused("not in your hand"):
        table.move(moves.AddComponent(theirs.cards[0], table.project().card))
    with refused("not in play"):
        table.move(moves.AddComponent(mine.cards[0], mine.reserve[0]))
    with refused("no Project to choose"):
        table.choose("OO")


def test_11_a_component_must_fill_a_slot():
    with refused("fills no open slot"):
        NopPosition(seat(project("OS"), hand="C")).add("C")


def test_11_an_icon_takes_its_own_slot_before_a_star_and_stays_there():
    table = NopPosition(seat(project("*OS"), hand="O O")).add("O")
    assert table.needs() == ["*S"]
    (card,) = table.project().components
    assert table.events == [moves.Added(ME, card, table.project().card)]
    assert table.passes().add("O").needs() == ["S"]
    assert table.project().components[0] == card


@pytest.mark.parametrize(
    ("needs", "left"), [("OSC", "C"), ("**C", "C"), ("S*C", "C"), ("OCC", "CC"), ("*C", "C")]
)
def test_12_two_icons_fill_two_slots_and_one_that_does_not_fit_is_wasted(needs, left):
    table = NopPosition(seat(project(needs), project("OS"), hand="OS")).add("OS")
    assert table.needs() == [left, "OS"]


def test_13_a_power_up_played_as_a_component_solves_nothing():
    table = NopPosition(seat(blocked("UOS"), hand="UO")).add("UO")
    assert table.needs() == ["S"]
    assert table.project().blocked


@pytest.mark.parametrize("problem", ["blocks", "fills"])
def test_14_a_project_holds_one_problem_at_most(problem):
    with refused("already has a Problem"):
        NopPosition(seat(hand="P"), seat(project("O", problem=problem))).trouble(RIVAL)


def test_14_only_a_problem_card_causes_a_problem():
    with refused("not a Problem"):
        NopPosition(seat(hand="O")).trouble(RIVAL, icons="O")


@pytest.mark.parametrize("owner", [ME, RIVAL])
def test_15_a_problem_fills_a_problem_slot_whoever_plays_it(owner):
    table = NopPosition(seat(project("OP"), hand="P"), seat(project("OP"))).trouble(owner)
    filled = table.project(owner)
    assert (filled.needs, filled.blocked) == ("O", False)
    assert table.events == [moves.Troubled(ME, filled.problem, filled.card, owner, blocks=False)]


def test_16_a_blocked_project_takes_components_but_is_not_claimed():
    table = NopPosition(seat(hand="P"), seat(project("O"), hand="O")).trouble(RIVAL)
    assert table.events[0].blocks
    table.add("O", on=RIVAL)
    assert (table.needs(RIVAL), table.board.scores) == ([""], (0, 0))


@pytest.mark.parametrize("owner", [ME, RIVAL])
@pytest.mark.parametrize(("problem", "needs"), [("blocks", "O"), ("fills", "OP")])
def test_17_a_power_up_solves_any_problem_and_a_slot_that_it_filled_opens(owner, problem, needs):
    troubled = project("O", holds="S", problem=problem)
    table = NopPosition(seat(troubled, hand="U"), seat(troubled))
    before, (card,) = table.project(owner), table.state.hands[ME].cards
    after = table.solve("U", on=owner).project(owner)
    assert (after.needs, after.problem, after.blocked) == (needs, None, False)
    assert after.components == before.components
    assert table.events == [moves.Solved(ME, card, before.card, owner, before.problem, None)]


def test_17_solving_takes_a_power_up_and_a_problem():
    table = NopPosition(seat(blocked("S"), hand="O U"))
    with refused("Only a Power Up"):
        table.solve("O")
    with refused("no Problem to solve"):
        table.solve("U", on=RIVAL)


def test_18_a_single_power_up_is_discarded_with_the_problem():
    table = NopPosition(seat(blocked("U*"), hand="U")).solve("U")
    assert (table.discards(), table.needs(), table.project().components) == (["P", "U"], ["U*"], ())


@pytest.mark.parametrize(("card", "left"), [("UO", "U*"), ("OU", "U*"), ("UU", "O*")])
def test_19_only_the_second_icon_of_a_solving_card_counts(card, left):
    table = NopPosition(seat(project("UO*"), hand=card), seat(blocked("O"))).solve(
        card, RIVAL, onto=0
    )
    assert (table.needs(), table.needs(RIVAL), table.discards()) == ([left], ["O"], ["P"])


def test_19_you_choose_among_your_projects_that_have_a_slot_for_it():
    table = NopPosition(seat(blocked("SS"), project("OS"), project("*S"), hand="UO"))
    for wrong in (None, 0):
        with refused("second icon must go"):
            table.solve("UO", onto=wrong)
    assert table.solve("UO", onto=2).needs() == ["SS", "OS", "S"]


def test_19_with_no_slot_for_it_the_card_lies_on_your_oldest_project():
    table = NopPosition(seat(project("SU"), blocked("CC"), hand="UO")).solve("UO", place=1)
    assert (table.needs(), table.spell(table.project().components)) == (["SU", "CC"], "UO")
    assert table.events[0].onto == table.project().card


def test_19_with_no_project_in_play_the_card_is_discarded():
    assert NopPosition(seat(hand="UO"), seat(blocked("O"))).solve("UO", RIVAL).discards() == [
        "P",
        "UO",
    ]
