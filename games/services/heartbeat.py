"""Time during which the site was down counts against nobody.

Web processes write the heartbeat, since it is they that players must be able to reach.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from core import liveness
from core.liveness import Process
from games.models import Game

INTERVAL = timedelta(seconds=1)
OUTAGE = timedelta(seconds=3)
"""A longer silence means that the site was down."""


def last_seen_up() -> datetime | None:
    return liveness.last_seen(Process.WEB)


@transaction.atomic
def beat() -> None:
    # Under the lock, only the first process to come back finds the gap.
    since, now = liveness.last_seen(Process.WEB, lock=True), timezone.now()
    if since and now - since > OUTAGE:
        _give_back_time(since=since, now=now)
    liveness.note(Process.WEB, now)


def _give_back_time(*, since: datetime, now: datetime) -> None:
    # Workers may have moved bots meanwhile, and a clock started then has lost less.
    lost = Value(now) - Greatest(F("changed_at"), Value(since))
    # Found apart from the ordering, for which SQLite would walk through every game.
    due = Game.objects.filter(due_at__gt=since).values("pk")
    # Locked in the order in which a change to several games locks them.
    running = Game.objects.filter(pk__in=due).select_for_update().order_by("pk")
    Game.objects.filter(pk__in=running.values("pk")).update(due_at=F("due_at") + lost)
