"""One player's tallies and rows on the boards."""

from collections import defaultdict

from leaderboards.figures import Figures
from leaderboards.models import Result, Standing, Tally
from leaderboards.services import ratings, standings
from leaderboards.services.lock import sole_writer


def credit(result: Result) -> None:
    """Add a new result. The caller is the sole writer."""
    if not result.figures:
        return
    key = {"player_id": result.player_id, "rules_key": result.rules_key, "mode": result.mode}
    tally = Tally.objects.filter(**key).first() or Tally(**key)
    figures = Figures.from_json(tally.figures)
    figures.add(Figures.from_json(result.figures))
    tally.figures = figures.to_json()
    tally.save()
    standings.offer_scores(result.player_id, [result])


@sole_writer()
def refresh(player_id: int) -> None:
    """Add up all of a player's results anew."""
    results = list(Result.objects.filter(player=player_id).order_by("finished_at", "game"))
    sums: dict[tuple[str, str], Figures] = defaultdict(Figures)
    for result in results:
        if result.figures:
            sums[result.rules_key, result.mode].add(Figures.from_json(result.figures))
    Tally.objects.filter(player=player_id).delete()
    Tally.objects.bulk_create(
        Tally(player_id=player_id, rules_key=rules_key, mode=mode, figures=figures.to_json())
        for (rules_key, mode), figures in sums.items()
    )
    standings.remove(Standing.objects.filter(player=player_id))
    standings.offer_scores(player_id, results)
    ratings.update_standing(player_id)
