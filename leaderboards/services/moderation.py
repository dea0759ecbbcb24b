"""What staff may decide. The boards follow in the same transaction."""

from leaderboards.models import Bar, Pending, Void
from leaderboards.services import counting, players
from leaderboards.services.lock import sole_writer


@sole_writer()
def impose(ruling: Void | Bar) -> None:
    ruling.save()
    _follow(ruling)


@sole_writer()
def lift(ruling: Void | Bar) -> None:
    ruling.delete()
    _follow(ruling)


def _follow(ruling: Void | Bar) -> None:
    if isinstance(ruling, Bar):
        players.refresh(ruling.player_id)
    else:
        Pending.objects.get_or_create(game_id=ruling.game_id)
        counting.count(ruling.game_id)
