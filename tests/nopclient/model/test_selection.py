"""What is ready to be confirmed never harms the player, and what would asks first."""

from random import Random

from nopclient.connection.view import MatchView
from nopclient.games.vaticano.preview import odds
from nopclient.model.table.match import MatchModel
from nopcore.bots.hints import rule_of_thumb
from nopcore.games.nop.moves import Claimed, Pass, SolveProblem
from nopcore.games.vaticano.moves import Attack
from nopcore.protocol.replies import SeatInfo
from tests.nopclient.tui.local_match import deal
from tests.nopclient.tui.nop.scenes import scene


class Recording(MatchModel):
    def __init__(self, match, seat=0):
        seats = [SeatInfo(f"P{number}") for number in range(match.game.seats)]
        super().__init__(MatchView.of(match, "", seats, seat))
        self.made = []

    def submit(self, move, seen):
        self.made.append(move)


def decisions(game, seats, matches):
    for seed in range(matches):
        match, rng = deal(seats, seed, game=game), Random(seed)
        while match.to_act:
            seat = match.to_act[0]
            yield match, Recording(match, seat)
            match.play(seat, rng.choice(match.legal(seat)))


def test_a_power_up_that_would_only_score_for_a_rival_is_not_ready_and_asks_first():
    model = Recording(
        scene(["Strong Coffee"], ["Cat Advert"], ["Unboxing: Flat Battery, Camera, Diva"])
    )
    selection = model.selection
    assert selection.move == Pass()
    selection.point_at(0)
    selection.confirm()
    assert not model.made and "P1 scores 1 point! Are you sure?" in model.prompt().text
    selection.back()
    assert selection.move == Pass()
    selection.point_at(0)
    selection.confirm()
    selection.confirm()
    assert [type(move) for move in model.made] == [SolveProblem]


def test_in_any_position_of_nop_a_move_asks_first_just_if_it_scores_for_a_rival():
    asked = 0
    for match, model in decisions("nop", 3, matches=6):
        view, selection = model.view, model.selection
        assert not selection.warning(selection.move)
        for move in view.legal:
            after, events = match.game.apply(match.state, view.seat, move)
            gift = any(isinstance(e, Claimed) and e.seat != view.seat for e in events)
            assert bool(selection.warning(move)) == (gift and view.seat not in after.board.winners)
            asked += gift
    assert asked > 5


def test_in_any_position_of_vaticano_the_best_known_attack_is_ready_and_a_futile_one_asks():
    asked = 0
    for _match, model in decisions("vaticano", 2, matches=4):
        view, selection = model.view, model.selection
        if not isinstance(view.legal[0], Attack):
            continue
        chances = {move: odds(view, move) for move in view.legal}
        selection.confirm()
        assert not model.made and chances[selection.move] == max(chances.values())
        assert not selection.warning(selection.checked(rule_of_thumb(view.game, view.sight)).move)
        for move, chance in chances.items():
            assert bool(selection.warning(move)) == (chance == 0 < max(chances.values()))
            asked += bool(selection.warning(move))
    assert asked > 5
