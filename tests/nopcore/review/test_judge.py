"""A move is judged by what its seat knew, and agrees with the hint."""

from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from nopcore.bots.hints import best_move, hinting
from nopcore.bots.search import finish
from nopcore.games import GAMES
from nopcore.games.critic import Reason
from nopcore.games.vaticano.moves import Arm
from nopcore.match import Match
from nopcore.record import replay
from nopcore.review import judge
from nopcore.review.analysis import Analysis
from nopcore.review.judge import judging
from nopcore.review.result import Decision, Review
from tests.nopcore.bots.play import sight_of, usual
from tests.nopcore.games.samples import zones
from tests.nopcore.review.matches import recorded, with_blunder
from tests.nopcore.review.whole import review_of


@pytest.fixture
def few_deals(short_search, monkeypatch):
    monkeypatch.setattr(judge, "FIRST_LOOK", 6)


def short(name, seats=2):
    return usual(name, seats, **({"target": 4} if name == "nop" else {}))


@pytest.mark.parametrize("name", GAMES)
def test_no_verdict_changes_when_the_unseen_cards_are_shuffled_and_each_agrees_with_the_hint(
    name, few_deals
):
    record, rng = recorded(short(name), ["random", "normal"], 1), Random(0)
    verdicts = {decision.seq: decision for decision in review_of(record, [0]).decisions}
    assert {bool(verdict.loss) for verdict in verdicts.values()} == {True, False}
    shuffled = 0
    for match in replay(record):
        if verdict := verdicts.get(len(match.moves)):
            game = match.game
            twin = zones(name).twin(game, match.state, 0, rng)[0]
            shuffled += twin != match.state
            sight = sight_of(game, replace(twin, seed=rng.randbytes(32)), 0, match.events)
            assert finish(judging(game, sight, verdict.played, verdict.seq)) == verdict
            if verdict.loss:
                hint = finish(hinting(game, sight))
                assert hint.move == verdict.best != verdict.played
                assert hint.reason.endswith(".")
    assert shuffled == len(verdicts)


@pytest.mark.parametrize("name", GAMES)
def test_the_hint_is_the_same_before_and_after_a_rival_has_chosen_in_secret(name, few_deals):
    for seed in range(4):
        match = Match(usual(name), bytes([seed]) * 32)
        early = match.sight(0)
        match.play(1, match.legal(1)[0])
        late = match.sight(0)
        assert early != late and match.game.untimed(late) == early
        assert finish(best_move(match.game, early)) == finish(best_move(match.game, late))


@pytest.mark.parametrize(("name", "kind"), [("nop", "gave-win"), ("vaticano", "missed-win")])
def test_a_planted_blunder_is_certain_and_a_move_that_wins_is_the_best(name, kind, few_deals):
    planted = filter(None, (with_blunder(short(name), "normal", number) for number in count()))
    for _ in range(3):
        record, seq = next(planted)
        analysis = Analysis(record)
        game, sight = analysis.game, analysis.sight(seq)
        verdict = finish(judging(game, sight, game.read_move(record.transcript.moves[seq][1])))
        assert verdict.grade == "blunder" and verdict.loss > 0
        assert verdict.reason.certain and verdict.reason.kind == kind
        assert finish(judging(game, sight, verdict.best)).grade == "good"


def test_a_difference_within_the_noise_is_no_mistake(few_deals, monkeypatch):
    match = Match(usual("nop"), bytes(32))
    game, sight = match.game, match.sight(0)
    best = finish(best_move(game, sight))
    other = next(move for move in match.legal(0) if not game.critic(sight).alike(move, best))

    def loss_when_the_best_gains(gains):
        turns = count()

        def roll_out(game, planner, state, seat, move, rng):
            return (
                gains[next(turns) % len(gains)] if move == best else 0.0
            ), planner.work // 100 + 1

        monkeypatch.setattr(judge, "roll_out", roll_out)
        return finish(judging(game, sight, other)).loss

    assert loss_when_the_best_gains([0.04, 0.06]) == pytest.approx(0.05)
    assert loss_when_the_best_gains([0.55, -0.45]) == 0
    assert loss_when_the_best_gains([0.005]) == 0


def test_an_arming_is_a_guess_and_so_is_never_a_blunder(few_deals):
    analysis = Analysis(recorded(usual("vaticano"), ["random", "normal"], 2), [0])
    *_, review = analysis.run()
    assert {(isinstance(d.played, Arm), d.guess) for d in review.decisions} == {
        (True, True),
        (False, False),
    }
    assert all(d.loss == 0 or d.loss >= 0.03 for d in review.decisions if d.guess)
    assert Decision(0, 0, None, None, 0.5, guess=True).grade == "mistake"


def test_mistakes_are_listed_by_cost_after_those_that_are_certain():
    losses = [(0.02, False), (0, False), (0.01, True), (0.3, False)]
    decisions = tuple(
        Decision(seq, 0, None, None, loss, Reason(certain=certain))
        for seq, (loss, certain) in enumerate(losses)
    )
    listed = Review((), (), decisions).mistakes(0)
    assert [(d.seq, d.grade) for d in listed] == [(2, "blunder"), (3, "blunder"), (0, "slip")]
