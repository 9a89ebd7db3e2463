"""Against bots a hint is the review's best move, and between people a rule of thumb."""

from random import Random

from nopclient.connection.view import MatchView
from nopclient.model.table.match import MatchModel
from nopcore.bots.hints import best_move
from nopcore.bots.search import finish
from nopcore.protocol.replies import SeatInfo
from nopcore.record import replay
from tests.nopcore.bots.play import usual
from tests.nopcore.review.matches import recorded


def model_of(match, rival_is_bot):
    seats = [SeatInfo("Anna", bot=False), SeatInfo("Bruno", bot=rival_is_bot)]
    return MatchModel(MatchView.of(match, "attic", seats, 0))


def test_only_a_player_who_is_alone_with_bots_has_the_search_for_hints(short_search):
    differ = 0
    for match in replay(recorded(usual("nop", target=6), ["easy", "easy"], 0)):
        if 0 in match.to_act:
            game, sight, alone = match.game, match.sight(0), model_of(match, True)
            best, sensible = finish(best_move(game, sight)), game.advise(sight, Random(0))
            finish(alone.seek_hint())
            assert list(alone.seek_hint()) == [], "the search is not made twice"
            assert (alone.hint(), model_of(match, False).hint()) == (best, sensible)
            differ += best != sensible
    assert differ
