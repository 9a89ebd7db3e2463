"""What one match does to its players' estimates, by openskill's models."""

from collections.abc import Sequence
from typing import Any

from openskill.models import BradleyTerryFull, PlackettLuce

from nopserver.store.rows import Skill

MODEL, FIRST_MODEL = "bradley-terry", "plackett-luce"
"""The names are stored. Version 1.0.0 rated by the second, which can reward a worse place more."""
_MODELS: dict[str, Any] = {MODEL: BradleyTerryFull(), FIRST_MODEL: PlackettLuce()}
NEWCOMER = Skill(_MODELS[MODEL].mu, _MODELS[MODEL].sigma)
PROVISIONAL_MATCHES = 5
"""A rating is provisional until it rests on so many."""
_LEAST_SIGMA = 0.01


def rated(before: Sequence[Skill], places: Sequence[int], model: str = MODEL) -> list[Skill]:
    """Each seat's new estimate, with its tally as it was."""
    rules = _MODELS[model]
    teams = rules.rate([[rules.rating(one.mu, one.sigma)] for one in before], ranks=list(places))
    return [
        Skill(now.mu, now.sigma, was.matches, was.wins)
        for was, (now,) in zip(before, teams, strict=True)
    ]


def moved(skill: Skill, was: Skill, now: Skill) -> Skill:
    """`skill`, changed by as much as there is from `was` to `now`."""
    sigma = max(skill.sigma + (now.sigma - was.sigma), _LEAST_SIGMA)
    return skill._replace(mu=skill.mu + (now.mu - was.mu), sigma=sigma)


def tallied(skill: Skill, won: bool, times: int = 1) -> Skill:
    return skill._replace(matches=skill.matches + times, wins=skill.wins + won * times)
