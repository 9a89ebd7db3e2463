"""Ratings by openskill's Plackett-Luce model, one for each player and game."""

from openskill.models import PlackettLuce

from nopserver.store.journal import Journal
from nopserver.store.rows import Skill
from nopserver.table.live_match import FinishedMatch

_MODEL = PlackettLuce()


def rate(journal: Journal, finished: FinishedMatch) -> None:
    """Listens for results: journals the new ratings, and fills them in. A bot's seat voids it."""
    match, resigned = finished.summary, finished.transcript.resigned
    people = [key for key in finished.keys if key is not None]
    if len(people) < len(finished.keys):
        return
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
    for seat, (was, (now,)) in enumerate(zip(before, teams, strict=True)):
        skill = Skill(now.mu, now.sigma, was.matches + 1, was.wins + (seat in match.winners))
        journal.set_skill(match.game, people[seat], match.players[seat], skill)
        finished.ratings += ((was.rating, skill.rating),)
