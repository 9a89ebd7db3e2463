"""Every reason that a game can give is true of the moves, and is worded in both languages."""

from itertools import permutations
from random import Random

import pytest

from nopclient.games.review_text import explain
from nopclient.i18n import set_language
from nopclient.model.table.timeline import Timeline
from nopcore.games import GAMES
from nopcore.games.nop.moves import Claimed
from nopcore.games.vaticano.moves import Attacked
from nopcore.record import replay
from nopcore.review.result import Decision
from tests.nopcore.bots.play import usual
from tests.nopcore.review.matches import recorded, with_blunder


def sample_reasons(name):
    """A pair of moves for each kind of reason, with the view and the state before them."""
    game, rng, found = usual(name), Random(0), {}
    for number in range(60):
        planted = with_blunder(game, "easy", number)
        record = planted[0] if planted else recorded(game, ["random"] * 2, number)
        timeline = Timeline(record)
        for match, (seat, made) in zip(replay(record), timeline.moves, strict=False):
            critic, legal = game.critic(match.sight(seat)), match.legal(seat)
            some = {made: 0, **dict.fromkeys(rng.sample(legal, min(len(legal), 2)))}
            for played, best in permutations(some, 2):
                if not critic.alike(played, best):
                    reason, seq = critic.reason(played, best), len(match.moves)
                    decision = Decision(seq, seat, played, best, 0.2, reason, critic.guess)
                    if reason.kind not in found:
                        found[reason.kind] = timeline.view(seq, seat), match.state, decision
        if len(found) > len(game.faults):
            break
    return found


@pytest.fixture(scope="module", params=GAMES)
def reasons(request):
    found = sample_reasons(request.param)
    assert found.keys() == {"", *GAMES[request.param].faults}
    return found


def test_each_kind_of_reason_has_its_own_whole_sentences_in_each_language(reasons):
    said = []
    for language in ("en", "it"):
        set_language(language)
        for view, _state, decision in reasons.values():
            explanation = explain(view, decision)
            for sentence in explanation:
                assert sentence.endswith(".") and sentence[0].isupper()
                assert not any(gap in sentence for gap in ("{", "  ", " .", " ,"))
            said.append(explanation.why)
    assert len(set(said)) == 2 * len(reasons)


def test_what_a_reason_says_would_happen_does(reasons):
    def events(kind, which):
        view, state, decision = reasons[kind]
        return view.game.apply(state, decision.seat, getattr(decision, which))[1]

    if "gave-points" in reasons:
        reason = reasons["gave-points"][2].reason
        assert Claimed(reason.rival, *reason.cards, *reason.figures) in events(
            "gave-points", "played"
        )
        decision = reasons["missed-claim"][2]
        claim = Claimed(decision.seat, *decision.reason.cards, *decision.reason.figures)
        assert claim in events("missed-claim", "best")
        assert claim not in events("missed-claim", "played")
        assert events("gave-win", "played")[-1].winners == (reasons["gave-win"][2].reason.rival,)
    else:
        made, better = (events("stopped-not-sure", which)[0] for which in ("played", "best"))
        assert isinstance(made, Attacked) and made.stopped_by is not None
        assert better.stopped_by is None
        assert better.defender == reasons["stopped-not-sure"][2].reason.cards[1]
