"""Rules 20 to 27 of docs/nop.md, and the options."""

import pytest

from nopcore.games.nop import moves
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

SIX = "C C C C C C"


def may_open(table):
    return any(isinstance(move, moves.OpenProject) for move in table.legal)


def two_claims(my_score=0, their_score=0, **options):
    """A table where one Power Up completes a Project of the mover's and one of the rival's."""
    return NopPosition(
        seat(project("O"), hand="UO", score=my_score),
        seat(blocked(""), score=their_score),
        **options,
    ).solve("UO", RIVAL, onto=0)


def test_20_a_finished_project_scores_and_its_cards_are_discarded():
    table = NopPosition(seat(project("O", holds="S", problem="fills", points=3), hand="O", score=2))
    card = table.project().card
    table.add("O")
    assert (table.board.scores, table.needs(), table.board.claimed) == ((5, 0), [], (card,))
    assert table.discards() == ["O", "P", "S"]
    assert table.seen(moves.Claimed) == [moves.Claimed(ME, card, 3)]


def test_20_a_blocked_project_is_claimed_once_its_problem_is_solved():
    assert NopPosition(seat(blocked("", points=2), hand="U")).solve("U").board.scores == (2, 0)


def test_20_the_owner_claims_at_once_whoever_moved():
    assert NopPosition(seat(hand="P"), seat(project("P", points=2))).trouble(
        RIVAL
    ).board.scores == (0, 2)


def test_20_the_mover_claims_first_wherever_they_sit():
    table = NopPosition(seat(blocked("")), seat(), seat(project("O"), hand="UO")).passes(2)
    table.solve("UO", ME, onto=0)
    assert [event.seat for event in table.seen(moves.Claimed)] == [THIRD, ME]


def test_21_the_owner_draws_a_project_and_puts_any_of_the_reserve_in_play():
    table = NopPosition(seat(project("O"), hand="O", reserve="OO SS"), project_pile="CC OS").add(
        "O"
    )
    assert (table.reserve(), len(table.legal)) == ("OO SS CC", 3)
    with refused("Choose a Project first"):
        table.passes()
    table.choose("SS")
    assert (table.needs(), table.reserve()) == (["SS"], "OO CC")
    assert table.events == [moves.Started(ME, table.project().card, additional=False)]


def test_21_the_mover_draws_first_and_then_the_owners_choose_in_the_order_of_the_claims():
    table = two_claims(pile="S", project_pile="CC OS")
    assert (table.hand(), table.to_act) == ("S", (ME,))
    assert (table.reserve(), table.reserve(RIVAL)) == ("OO SS CC", "OO SS")
    table.choose("CC")
    assert (table.to_act, table.reserve(RIVAL)) == ((RIVAL,), "OO SS OS")
    assert table.choose("OS").to_act == (ME,)


def test_21_two_claims_of_one_player_are_each_replaced():
    table = NopPosition(seat(blocked(""), project("O"), hand="UO")).solve("UO", onto=1)
    assert table.choose("OO").choose("SS").needs() == ["OO", "SS"]
    assert table.passes().to_act == (RIVAL,)


def test_22_after_claiming_your_own_project_you_play_again_once():
    table = NopPosition(seat(project("O"), hand="O S")).add("O").choose("SS")
    assert (table.to_act, table.board.again) == ((ME,), False)
    assert table.add("S").to_act == (RIVAL,)


def test_22_a_claim_by_a_rivals_move_gives_nobody_a_play():
    table = NopPosition(seat(hand="P"), seat(), seat(project("P"))).trouble(THIRD)
    assert table.to_act == (THIRD,)
    assert table.choose("OO").to_act == (RIVAL,)


def test_22_the_play_after_a_claim_is_still_the_same_turn():
    table = NopPosition(seat(blocked("S"), project("O"), hand="O"), second_project=True)
    assert table.add("O", place=1).choose("OO").passes().project().blocked_turns == 1


def test_23_there_is_no_hand_limit():
    assert NopPosition(seat(hand=SIX)).passes(20).board.hand_sizes == (16, 10)


def test_23_the_sixth_card_offers_another_project_on_your_next_turn():
    table = NopPosition(seat(project("O"), hand="C C C C C"))
    with refused("no right to an additional"):
        table.open("OO")
    assert table.passes().to_act == (RIVAL,)
    assert may_open(table.passes())


def test_23_the_offer_stays_open_as_the_hand_grows():
    assert may_open(NopPosition(seat(hand=SIX)).passes(4))


def test_23_it_comes_from_the_reserve_which_is_refilled_and_costs_no_turn():
    table = NopPosition(seat(project("O"), hand=SIX), project_pile="OS")
    with refused("not in your reserve"):
        table.move(moves.OpenProject(table.state.project_pile[0]))
    table.open("SS")
    assert (table.needs(), table.reserve(), table.hand()) == (["O", "SS"], "OO OS", SIX)
    assert table.to_act == (ME,)
    assert table.events == [moves.Started(ME, table.project(place=1).card, additional=True)]


def test_23_each_player_may_take_it_once_a_match():
    table = NopPosition(seat(hand=SIX), seat(hand=SIX)).open("OO")
    assert [may_open(table), may_open(table.passes()), may_open(table.passes())] == [0, 1, 0]


def test_23_an_additional_project_is_replaced_when_claimed():
    table = NopPosition(seat(project("O"), hand=SIX, reserve="C SS")).open("C").add("C", place=1)
    assert table.choose("SS").needs() == ["O", "SS"]


def test_24_three_of_your_turns_blocked_give_a_second_project_as_often_as_that_happens():
    table = NopPosition(seat(blocked("O"), project("S")), pile="", second_project=True)
    for slots in ("OO", "SS"):
        assert [may_open(table.passes(2)) for _ in range(3)] == [False, False, True]
        assert [p.blocked_turns for p in table.board.projects[ME][:2]] == [3, 0]
        assert not may_open(table.open(slots))
    assert table.needs() == ["O", "S", "OO", "SS"]


def test_24_is_off_unless_the_table_asks_for_it():
    table = NopPosition(seat(blocked("O")), pile="").passes(10)
    assert (may_open(table), table.project().blocked_turns) == (False, 0)


def test_24_a_problem_in_its_slot_counts_no_turns():
    table = NopPosition(seat(project("O", problem="fills")), second_project=True).passes(2)
    assert table.project().blocked_turns == 0


def test_24_solving_the_problem_resets_the_count():
    table = NopPosition(seat(blocked("O", blocked_turns=5), hand="U"), second_project=True).solve(
        "U"
    )
    assert not may_open(table.passes())


def test_24_resets_the_oldest_that_qualifies_and_is_used_before_the_right_of_a_big_hand():
    projects = [blocked("O", blocked_turns=turns) for turns in (2, 3, 4)]
    table = NopPosition(seat(*projects, hand=SIX), second_project=True).open("OO")
    assert [p.blocked_turns for p in table.board.projects[ME]] == [2, 0, 4, 0]
    assert table.open("SS").board.opened_extra == (False, False)
    assert table.open("CC").board.opened_extra == (True, False)
    assert not may_open(table)


def test_25_the_discards_are_shuffled_only_when_a_card_must_be_drawn_from_an_empty_pile():
    table = NopPosition(seat(), pile="U", discards="O S C OS OC SC UO US")
    discards = table.board.discards
    assert table.passes().board.discards == discards
    table.passes()
    assert (table.board.discards, table.board.pile_size) == ((), 7)
    assert table.seen(moves.Reshuffled) == [moves.Reshuffled(production=True)]
    pile = table.state.pile + table.state.hands[RIVAL].cards
    assert pile != discards == tuple(sorted(pile))


def test_25_claimed_projects_make_a_new_pile_and_the_scores_stay():
    table = NopPosition(
        seat(project("O"), hand="O", score=4), project_pile="", claimed="OS SC"
    ).add("O")
    assert (table.board.claimed, table.board.project_pile_size) == ((), 2)
    assert table.seen(moves.Reshuffled) == [moves.Reshuffled(production=False)]
    assert (table.board.scores, table.board.reserve_sizes) == ((5, 0), (3, 2))


def test_25_no_two_shuffles_of_a_match_give_the_same_order():
    seven = "O S C OS OC SC OO"
    table = NopPosition(seat(hand=SIX), pile="", project_pile="", discards=seven, claimed=seven)
    table.open("OO").passes()
    assert table.spell(table.state.pile) != table.spell(table.state.project_pile)


def test_25_the_project_just_claimed_is_drawn_again_if_there_is_no_other():
    table = NopPosition(seat(project("O"), hand="O", reserve=""), project_pile="").add("O")
    assert table.choose("O").needs() == ["O"]


def test_25_with_nothing_to_shuffle_nothing_is_drawn():
    table = NopPosition(seat(hand=SIX, reserve="OO"), pile="", project_pile="").open("OO")
    assert (table.reserve(), table.seen(moves.Reshuffled)) == ("", [])
    assert (table.passes().hand(), table.events) == (SIX, [moves.Passed(ME)])


def test_25_with_an_empty_reserve_nothing_is_put_in_play():
    table = NopPosition(
        seat(blocked("O", blocked_turns=3), hand=SIX, reserve=""), second_project=True
    )
    assert table.legal == [moves.Pass()]


@pytest.mark.parametrize(("score", "winners"), [(7, ()), (8, (ME,)), (9, (ME,))])
def test_26_ten_points_win(score, winners):
    table = NopPosition(seat(project("O", points=2), hand="O", score=score)).add("O")
    assert table.game.winners(table.board) == winners


def test_26_the_first_to_reach_them_wins_at_once():
    table = two_claims(my_score=9, their_score=9)
    assert (table.game.scores(table.board), table.hand(), table.to_act) == ((10, 9), "", ())
    assert table.events[-1] == moves.Ended((ME,), out_of_rounds=False)
    with refused("not your turn"):
        table.move(moves.Pass(), by=ME)


def test_26_a_move_can_win_the_match_for_a_rival():
    assert two_claims(their_score=9).board.winners == (RIVAL,)


@pytest.mark.parametrize(("scores", "winners"), [((4, 7, 5), (1,)), ((7, 2, 7), (0, 2))])
def test_27_after_fifty_rounds_the_highest_score_wins_and_ties_share(scores, winners):
    table = NopPosition(*(seat(score=score) for score in scores), round=49).passes(5)
    assert table.board.winners == ()
    assert table.passes().events[-1] == moves.Ended(winners, out_of_rounds=True)
    assert (table.board.winners, table.to_act) == (winners, ())


@pytest.mark.parametrize(("target", "rounds"), [(3, 50), (11, 55), (30, 150)])
def test_the_target_sets_the_points_to_win_and_the_limit_on_rounds(target, rounds):
    near = NopPosition(seat(project("O"), hand="O", score=target - 2), target=target).add("O")
    assert near.board.winners == ()
    assert two_claims(my_score=target - 1, target=target).board.winners == (ME,)
    idle = NopPosition(seat(), target=target).passes(2 * rounds)
    assert (idle.board.winners, idle.board.round) == ((ME, RIVAL), rounds)


def test_finish_round_gives_the_rest_their_turn():
    table = NopPosition(seat(project("O"), hand="O", score=9), finish_round=True).add("O")
    assert table.choose("OO").passes().to_act == (RIVAL,)
    assert table.passes().events[-1] == moves.Ended((ME,), out_of_rounds=False)


def test_finish_round_plays_on_until_one_leads_alone():
    table = NopPosition(seat(score=10), seat(project("O"), hand="O", score=10), finish_round=True)
    assert table.passes(3).board.winners == ()
    assert table.add("O", on=RIVAL).choose("OO").passes().board.winners == (RIVAL,)


def test_finish_round_cannot_make_a_turn_endless():
    table = NopPosition(
        seat(project("*"), hand="C", reserve="*"), project_pile="", discards="C", finish_round=True
    )
    for _ in range(100):
        assert table.to_act == (ME,)
        table.add("C").choose("*")
    assert (table.board.scores, table.to_act) == ((100, 0), (RIVAL,))
