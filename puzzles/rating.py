"""A first try is a match between the player and the puzzle, in openskill's Plackett-Luce model."""

from typing import NamedTuple

from openskill.models import PlackettLuce


class Skill(NamedTuple):
    mu: float
    sigma: float


NEWCOMER = Skill(1500, 150)
_MODEL = PlackettLuce(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=120, tau=8)


def after_try(player: Skill, puzzle: Skill, *, is_right: bool) -> tuple[Skill, Skill]:
    teams = [[_MODEL.rating(*player)], [_MODEL.rating(*puzzle)]]
    [solver], [solved] = _MODEL.rate(teams, ranks=[1, 2] if is_right else [2, 1])
    return Skill(solver.mu, solver.sigma), Skill(solved.mu, solved.sigma)
