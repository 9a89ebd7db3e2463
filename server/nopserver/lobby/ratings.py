"""Ratings by openskill's Plackett-Luce model, one for each player and game."""

from collections.abc import Collection, Sequence

from openskill.models import PlackettLuce

from nopcore.protocol.replies import PastMatch
from nopserver.store.journal import Journal
from nopserver.store.rows import Skill

_MODEL = PlackettLuce()


def rate(
    journal: Journal, keys: Sequence[str | None], match: PastMatch, resigned: Collection[int]
) -> tuple[tuple[int, int], ...]:
    """Journal the new ratings, and give each seat's before and after. A bot's seat voids it."""
    people = [key for key in keys if key is not None]
    if len(people) < len(keys):
        return ()
    fresh = Skill(_MODEL.mu, _MODEL.sigma)
    before = [journal.skill(match.game, key) or fresh for key in people]
    # Winners first, then the others by score, and last whoever resigned.
    places = [
        (seat not in match.winners, seat in resigned, -score)
        for seat, score in enumerate(match.scores)
    ]
    teams = _MODEL.rate(
        [[_MODEL.rating(skill.mu, skill.sigma)] for skill in before],
        ranks=[sorted(places).index(place) + 1 for place in places],
    )
    changes = []
    for seat, (was, (now,)) in enumerate(zip(before, teams, strict=True)):
        skill = Skill(now.mu, now.sigma, was.matches + 1, was.wins + (seat in match.winners))
        journal.set_skill(match.game, people[seat], match.players[seat], skill)
        changes.append((was.rating, skill.rating))
    return tuple(changes)
