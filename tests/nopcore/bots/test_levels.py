"""How the levels play. The long measurements are in docs/bot-levels.md."""

from collections import Counter
from random import Random

import pytest

from nopcore.bots import choose
from nopcore.games import GAMES
from nopcore.games.nop.moves import AddComponent, CauseProblem, ChooseProject
from nopcore.games.vaticano.moves import Exchange, GameBegan
from nopcore.match import Match
from nopcore.options import LEVELS
from tests.nopcore.bots.play import play_out, share_won, sight_of, usual
from tests.nopcore.games.nop.builder import ME, RIVAL, NopPosition, project, seat
from tests.nopcore.games.samples import SMALL_DECKS, any_game, deck_of
from tests.nopcore.games.vaticano.builder import GUARDS, VaticanoPosition

NOP_HEADER = ["type", "name", "icons", "points", "copies"]
ODD_DECKS = {
    **SMALL_DECKS,
    "nop, every card dealt and no Power Up": [
        NOP_HEADER,
        ["project", "Clip", "object star", 1, 6],
        ["production", "Prop", "object", "", 5],
        ["production", "Rain", "problem", "", 1],
    ],
    "nop, one card finishes a Project": [
        NOP_HEADER,
        ["project", "Clip", "star", 1, 8],
        ["production", "Prop", "object", "", 8],
    ],
    "nop, huge Projects and points": [
        NOP_HEADER,
        ["project", "Epic", "object " * 3 + "character " * 3 + "power-up problem star star", 30, 9],
        ["production", "Puppet", "object character", "", 30],
        ["production", "Tape", "character power-up", "", 9],
        ["production", "Rain", "problem", "", 9],
    ],
}


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(("level", "against"), [("normal", "easy"), ("easy", "random")])
def test_each_quick_level_beats_the_one_below(name, level, against):
    assert share_won(usual(name), level, against, 200) >= 0.6


@pytest.mark.parametrize("name", GAMES)
def test_skilled_beats_normal(name):
    assert share_won(usual(name), "skilled", "normal", 60) >= 0.55


@pytest.mark.parametrize("deck_name", ODD_DECKS)
def test_all_levels_finish_a_match_with_an_odd_deck_and_any_options(deck_name, short_search):
    deck, rng = deck_of(ODD_DECKS[deck_name]), Random(deck_name)
    for number in range(3):
        game = any_game(GAMES[deck.game], deck, rng)
        levels = ["hard", LEVELS[number], *rng.choices(LEVELS, k=4)]
        assert game.winners(play_out(game, levels, number).public)
        assert game.winners(play_out(game, ["skilled"] * 6, number).public)


@pytest.mark.parametrize("seats", range(2, 7))
def test_hard_finishes_a_match_of_nop_at_a_table_of_any_size(seats, short_search):
    game = usual("nop", seats, target=4)
    assert game.winners(play_out(game, ["hard", "hard", *LEVELS], seats).public)


def hard_move(table):
    return choose("hard", table.game, sight_of(table.game, table.state, ME), Random(0))


# NOP


def test_hard_wins_when_it_can():
    table = NopPosition(
        seat(project("O"), hand="P O S", score=9), seat(project("C"), hand="C", score=9)
    )
    assert hard_move(table) == AddComponent(table.state.hands[ME].cards[1], table.project().card)


def test_hard_blocks_a_rival_who_is_about_to_win():
    table = NopPosition(seat(project("OS"), hand="P OS S"), seat(project("C"), hand="C C", score=9))
    block = CauseProblem(table.state.hands[ME].cards[0], table.project(RIVAL).card)
    # Claiming first is as good, since that gives another play.
    while (move := hard_move(table)) != block:
        table.move(move)
        assert table.to_act == (ME,)


def test_hard_takes_the_project_that_its_hand_can_finish():
    table = NopPosition(seat(project("O"), hand="O S S", reserve="OO SS"), project_pile="OOO OOO")
    table.add("O")
    move = hard_move(table)
    assert isinstance(move, ChooseProject)
    assert table.spell([move.card]) == "SS"


# Vaticano


def test_hard_beats_normal_at_vaticano_even_in_haste(short_search):
    assert share_won(usual("vaticano"), "hard", "normal", 24) >= 0.7


def stalled(**options):
    """One round of a duel in which each side's two defences stop both of the other's attacks."""
    duel = VaticanoPosition({"Martin": "Sword/Sword"}, {"Raven": "Club/Chain"}, **options)
    return duel.attack("Martin", "Raven").attack("Raven", "Martin")


@pytest.mark.parametrize(
    "levels", [("normal", "normal"), ("hard", "normal"), ("hard", "hard"), ("skilled", "skilled")]
)
def test_bots_break_a_deadlock_when_the_stalemate_rule_is_off(levels, short_search):
    duel, rng = stalled(stalemate_rule=False), Random(1)
    for _ in range(600):
        if any(duel.board.wins):
            break
        who = duel.to_act[0]
        duel.move(who, choose(levels[who], duel.game, sight_of(duel.game, duel.state, who), rng))
    assert any(duel.board.wins)


def test_hard_remembers_a_card_and_exchanges_one_that_cannot_beat_it():
    """Martin's Pistol is stopped by Ash's Vest, and his card's Sword by Ash's card's Chain."""
    duel = VaticanoPosition({"Martin": "Sword/Cuirass"}, {"Ash": "Rope/Chain"})
    events = [GameBegan(1, GUARDS, ()), *duel.attack("Martin", "Ash").events]
    events += duel.attack("Ash", "Martin").events
    sight = sight_of(duel.game, duel.state, GUARDS, events)
    assert choose("hard", duel.game, sight, Random(0)) == Exchange((duel.cards["Sword/Cuirass"],))
    assert choose("normal", duel.game, sight, Random(0)) == Exchange(())


def test_even_an_enemy_who_knows_its_cards_cannot_tell_how_hard_will_arm():
    match = Match(game := usual("vaticano"), bytes(32))
    armings = Counter(choose("hard", game, match.sight(0), Random(seed)) for seed in range(10))
    assert len(armings) >= 3
    assert max(armings.values()) <= 6
