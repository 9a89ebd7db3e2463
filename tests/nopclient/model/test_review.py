"""The review, and the replay that it opens, through the model alone."""

import pytest
from msgspec.structs import replace

from nopclient.model.panel import PanelStack
from nopclient.model.review.annotated_replay import AnnotatedReplay
from nopclient.model.review.page import ReviewModel, review_replay
from nopclient.model.review.replay import ReplayModel
from nopclient.model.review.try_again import TryAgainModel
from nopclient.model.review_job import ReviewJob
from nopclient.model.screens.lobby import LobbyModel
from nopclient.model.table.timeline import Timeline
from nopclient.reviewing.background import BackgroundReviewer
from nopcore.games import GAMES
from nopcore.protocol.requests import Join, Leave, Setup
from tests.nopclient.studies import made_up_review, open_kept_review


class HeldReviewer:
    """Its jobs get as far as the test takes them."""

    def start(self, record, seat, on_change):
        self.seat = seat
        return ReviewJob()


@pytest.fixture
def panels(home):
    stack = PanelStack(lambda: None)
    stack.reviewer = BackgroundReviewer(home)
    return stack


def offered(review):
    return {name for name, action in review.actions().items() if action.offered}


def test_it_fills_in_as_the_work_goes_on_and_keeps_what_it_has_when_stopped(panels):
    record, whole = made_up_review()
    panels.reviewer = HeldReviewer()
    panels.open(review := ReviewModel(panels, Timeline(record), 0, 0))
    assert (review.chances, review.figures(), review.selected) == ((), [], None)
    assert offered(review) == {"replay", "stop", "help"}

    review.job.review = replace(whole, decisions=whole.decisions[:2], done=1, total=4)
    assert review.summary().text == "Judging the moves… 25%"
    assert [label for label, _figure in review.figures()] == ["Luck"]
    review.select((slip := review.selected).step)
    review.job.review = replace(whole, decisions=whole.decisions[:4], done=2, total=4)
    assert [verdict.cost for verdict in review.mistakes()] == ["-13%", "-2%"]
    assert review.selected == slip

    review.actions()["stop"].run()
    assert review.summary().text == "The review was stopped."
    assert len(review.mistakes()) == 2 and "restart" in offered(review)
    review.actions()["restart"].run()
    assert review.job.busy
    review.close()
    assert review.job.stage == "cancelled"


@pytest.mark.parametrize(
    ("seat", "loss", "luck", "said"),
    [
        (1, 0.4, -0.02, "Luck played little part."),
        (1, 0.4, -0.2, "Luck was against you, but your mistakes cost more."),
        (1, 0.1, -0.2, "Bad luck cost you more than any mistakes did."),
        (1, 0.4, 0.2, "Luck was on your side, but your mistakes cost more."),
        (0, 0.4, 0.2, "Luck was on your side."),
    ],
)
def test_it_says_how_much_was_luck(panels, seat, loss, luck, said):
    record, whole = made_up_review()
    assert record.transcript.winners == (0,)
    panels.reviewer = HeldReviewer()
    review = ReviewModel(panels, Timeline(record), seat, 0)
    seats = tuple(replace(one, loss=loss, luck=luck) for one in whole.seats)
    review.job = ReviewJob("done", replace(whole, seats=seats))
    assert review.summary().text == said
    assert review.viewpoint() == "In Zoë's place" * seat


@pytest.mark.parametrize("game", GAMES)
def test_each_mistake_is_shown_with_the_better_move_selected(panels, home, game):
    review = open_kept_review(panels, home, game)
    assert review.tally() == "Good moves: 6 of 12, 2 blunders, 2 mistakes, 2 slips"
    review.actions()["show"].run()
    replay, seen = panels.overlay, []
    assert replay.step == review.mistakes()[0].step
    for _ in review.mistakes():
        replay.seek_mistake(1)
        verdict = replay.verdict
        assert replay.selection.move == verdict.decision.best
        assert verdict.played in replay.fault() and verdict.cost in replay.status().text
        assert not replay.view.open_hands and not replay.is_my_turn
        seen.append(verdict)
    assert sorted(seen, key=lambda one: -one.decision.loss) == review.mistakes()

    replay.seek_mistake(-1)
    replay.see_as(1)
    assert replay.verdict is None and not replay.view.legal
    review_replay(replay)
    assert panels.overlay is review and review.selected == seen[-2]


def test_a_move_made_at_a_mistake_is_played_on_as_practice(panels, home):
    review = open_kept_review(panels, home)
    review.actions()["show"].run()
    replay, best = panels.overlay, review.selected.decision.best
    replay.play(best)
    practice = panels.overlay
    assert isinstance(practice, TryAgainModel) and practice.match.moves == [(0, best)]
    practice.close()
    assert isinstance(panels.overlay, AnnotatedReplay) and replay.selection.move == best


@pytest.mark.parametrize(
    ("viewer", "shown", "judged"),
    [("Anna", 0, 0), ("Anna", None, 0), ("Anna", 1, 1), ("", None, 1)],
)
def test_a_replay_reviews_the_seat_shown_or_ones_own_or_the_losers(panels, viewer, shown, judged):
    panels.reviewer = HeldReviewer()
    panels.open(replay := ReplayModel(Timeline(made_up_review()[0]), viewer))
    replay.see_as(shown)
    review_replay(replay)
    assert panels.reviewer.seat == judged


def test_a_review_outlasts_its_table_and_ends_when_a_match_begins(room):
    ada, bea = room.enter("Ada"), room.enter("Bea")
    ada.state.panels.reviewer = HeldReviewer()

    def sit_down(table):
        for visitor in (ada, bea):
            visitor.send(Join(table, setup=Setup("nop", 2)))
        assert ada.visit.playing
        assert "your-record" not in [entry.id for entry in ada.state.more.menu()]

    sit_down("First")
    bea.do(bea.screen.resign)
    ada.do(ada.visit.match.result.show)
    ada.do(ada.screen.review)
    review = ada.state.panels.overlay
    assert review.headline() == "You won"
    for visitor in (bea, ada):
        visitor.send(Leave())
    assert isinstance(ada.screen, LobbyModel) and ada.state.panels.overlay is review
    sit_down("Second")
    assert ada.state.panels.front is None and review.job.stage == "cancelled"
