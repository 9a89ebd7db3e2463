"""Who came where in a finished match, and whether it counts for a rating."""

from collections.abc import Collection

from nopcore.protocol.players import Unrated
from nopcore.protocol.replies import PastMatch
from nopserver.table.live_match import FinishedMatch

REAL_PLAY_MOVES = 5
"""For each seat. A match that a resignation ends sooner was not really played."""


def absentees(finished: FinishedMatch) -> tuple[int, ...]:
    """The seats of the people who left most of their moves to a stand-in or to the clock."""
    moves = zip(finished.keys, finished.own_moves, finished.stand_in_moves, strict=True)
    return tuple(seat for seat, (key, own, left) in enumerate(moves) if key and left > own)


def places(finished: FinishedMatch) -> tuple[int, ...]:
    """Each seat's place, from 1. Those who tie share the better one."""
    return places_by_score(finished.summary, finished.transcript.resigned, absentees(finished))


def places_by_score(
    match: PastMatch, resigned: Collection[int], absent: Collection[int] = ()
) -> tuple[int, ...]:
    """The winners, the others by score, those who resigned, and last all who were absent."""
    order = [
        (True,) if seat in absent else (False, seat not in match.winners, seat in resigned, -score)
        for seat, score in enumerate(match.scores)
    ]
    return tuple(1 + sum(other < own for other in order) for own in order)


def why_unrated(finished: FinishedMatch) -> Unrated | None:
    transcript, seats = finished.transcript, len(finished.keys)
    if transcript.practice:
        return Unrated.PRACTICE
    if finished.taken_over:
        return Unrated.HANDOVER
    if None in finished.keys:
        return Unrated.BOT
    if transcript.resigned and len(transcript.moves) < REAL_PLAY_MOVES * seats:
        return Unrated.RESIGNED
    if len(absentees(finished)) == seats:
        return Unrated.ABSENT
    return None
