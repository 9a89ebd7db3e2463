"""Reviews and results that are ready at once, for the tests of what shows them."""

import hashlib
from functools import cache
from itertools import cycle

from msgspec.structs import replace

from nopclient.model.review.page import open_review
from nopclient.model.table.timeline import Timeline
from nopcore.games.critic import Reason
from nopcore.record import Party
from nopcore.review.analysis import Analysis
from nopcore.review.result import Decision
from tests.nopcore.records import honest_record

DAY = 24 * 3600
LOSSES = (0, 0.02, 0, 0.13, 0, 0.06)


@cache
def made_up_review(game="nop", names=("Anna", "Zoë"), seat=0, decisions=12):
    """A record and a review of it. Its chart is real; its verdicts take `LOSSES` in turn."""
    timeline = Timeline(record := honest_record(game, names))
    losses, found = cycle(LOSSES), []
    for step, (mover, played) in enumerate(timeline.moves):
        if mover == seat and len(found) < decisions:
            view = timeline.view(step, seat)
            legal = view.game.legal(view.public, view.private, seat)
            if others := [move for move in legal if move != played]:
                best = others[-1] if (loss := next(losses)) else played
                found.append(
                    Decision(step, seat, played, best, loss and loss + step / 1e5, Reason())
                )
    chart = Analysis(record, [seat]).chart()
    seats = [replace(one, luck=-0.14) for one in chart.seats]
    seats[seat] = replace(seats[seat], loss=sum(decision.loss for decision in found))
    return record, replace(chart, seats=tuple(seats), decisions=tuple(found), done=chart.total)


def keep_review(profile, game="nop", names=("Anna", "Zoë"), seat=0, decisions=12):
    record, review = made_up_review(game, names, seat, decisions)
    profile.reviews.keep(record, seat, review)
    return record


def open_kept_review(panels, profile, *how):
    open_review(panels, Timeline(keep_review(profile, *how)), 0)
    return panels.overlay


def claimed(number, won, level="normal", game="nop", seats=2, ended=None, name="Anna", **changes):
    """A record that says how a match ended, with no moves to bear it out. No `level`: people."""
    record = made_up_review(game)[0]
    terms = record.transcript.terms
    rivals = [Party(f"Bot {n}", None if level else terms.pledge) for n in range(1, seats)]
    terms = replace(
        terms,
        match=number,
        pledge=hashlib.sha256(str(number).encode()).hexdigest(),
        seats=(Party(name, terms.pledge), *rivals),
        options=terms.options | {"level": level or "normal"},
    )
    ended = ended or 1_700_000_000 + number * DAY
    ending = {"moves": (), "winners": (0 if won else 1,), "ended": ended, **changes}
    return replace(record, transcript=replace(record.transcript, terms=terms, **ending))


def fill_record(profile):
    """Both games, several levels, a level that is beaten, and mistakes that shrink."""
    matches = [("easy", "nop", "LWW"), ("", "nop", "LW"), ("hard", "vaticano", "LL")]
    matches += [("normal", "vaticano", "LWL"), ("normal", "nop", "LLWLWWW")]
    played = [(level, game, end == "W") for level, game, ends in matches for end in ends]
    for number, (level, game, won) in enumerate(played):
        record, review = claimed(number, won, level, game), made_up_review(game)[1]
        profile.results.add(record, 0)
        if number < len(played) - 2:
            own = replace(review.seats[0], loss=0.4 - number / 50 + number % 3 / 30)
            profile.results.note_review(record, 0, replace(review, seats=(own, review.seats[1])))
