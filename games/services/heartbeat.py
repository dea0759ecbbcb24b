"""Time during which the site was down counts against nobody.

Web processes write the heartbeat, since it is they that players must be able to reach.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Game, Heartbeat

INTERVAL = timedelta(seconds=1)
OUTAGE = timedelta(seconds=3)
"""A longer silence means that the site was down."""


def last_seen_up() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()


@transaction.atomic
def beat() -> None:
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now()}
    )
    now = timezone.now()
    if now - heartbeat.at > OUTAGE:
        _give_back_time(since=heartbeat.at, now=now)
    heartbeat.at = now
    heartbeat.save()


def _give_back_time(*, since: datetime, now: datetime) -> None:
    # Workers may have moved bots meanwhile, and a clock started then has lost less.
    lost = Value(now) - Greatest(F("changed_at"), Value(since))
    # Found apart from the ordering, for which SQLite would walk through every game.
    due = Game.objects.filter(due_at__gt=since).values("pk")
    # Locked in the order in which a change to several games locks them.
    running = Game.objects.filter(pk__in=due).select_for_update().order_by("pk")
    Game.objects.filter(pk__in=running.values("pk")).update(due_at=F("due_at") + lost)
