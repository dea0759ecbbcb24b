"""Perfect play of a day's game on seeded dice. A child process runs it, so it has no Django."""

from bisect import bisect_left
from dataclasses import dataclass

from yatzy.review import perfect_score
from yatzy.setup import Setup
from yatzy.simulation import seeded_secrets

MEDAL_SHARES = (0.8, 0.5, 0.15)
"""How often perfect play should reach bronze, silver and gold."""


@dataclass(frozen=True, slots=True)
class Trial:
    totals: tuple[int, ...]
    """Lowest first."""

    def share_reaching(self, target: int) -> float:
        return 1 - bisect_left(self.totals, target) / len(self.totals)

    def suggested_targets(self) -> tuple[int, int, int] | None:
        """They rise, and none is certain. None if the game has too few outcomes for that."""
        scores = sorted(set(self.totals))[1:]
        if len(scores) < len(MEDAL_SHARES):
            return None
        chosen = []
        for higher_medals, share in zip((2, 1, 0), MEDAL_SHARES, strict=True):
            offered = scores[: len(scores) - higher_medals]
            misses = {score: abs(self.share_reaching(score) - share) for score in offered}
            chosen.append(min(offered, key=misses.__getitem__))
            scores = scores[scores.index(chosen[-1]) + 1 :]
        return chosen[0], chosen[1], chosen[2]


def play_perfectly(setup: Setup, games: int) -> Trial:
    secrets = seeded_secrets(games)
    totals = (perfect_score(setup.rules, secret, opening=setup.opening) for secret in secrets)
    return Trial(tuple(sorted(totals)))
