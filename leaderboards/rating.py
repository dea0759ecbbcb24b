"""The rating system: openskill's Plackett-Luce model, on a scale like chess's."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_MATCHES = 5


class Skill(NamedTuple):
    mu: float
    sigma: float


NEWCOMER = Skill(1500, 150)
# Beta, the luck in one game, is large: even perfect play often loses.
_MODEL = PlackettLuce(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=200, tau=5)


def after_match(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    return [Skill(team[0].mu, team[0].sigma) for team in _MODEL.rate(teams, ranks=list(places))]
