"""What staff may decide. A bar takes effect at once, and a void when its game is counted again."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from leaderboards.models import Bar, Void
from leaderboards.services import counting, tallies
from leaderboards.services.lock import sole_writer


def impose(ruling: Void | Bar) -> None:
    with _boards_following(ruling):
        ruling.save()


def lift(ruling: Void | Bar) -> None:
    with _boards_following(ruling):
        ruling.delete()


@contextmanager
def _boards_following(ruling: Void | Bar) -> Iterator[None]:
    if isinstance(ruling, Bar):
        with sole_writer():
            yield
            tallies.refresh(ruling.player_id)
    else:
        with transaction.atomic():
            yield
            # Left to a task, since every later match is rated again.
            counting.order_count(ruling.game_id)
