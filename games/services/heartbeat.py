"""Time during which the site was down counts against nobody.

Web processes write the heartbeat, since it is they that players must be able to reach. It
holds the time up to which every move that was sent has had its turn, so it lags while one waits.
"""

import secrets
from datetime import datetime, timedelta

from django.core.cache import cache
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
_REPORTS = "moves-served-until"
_THIS_PROCESS = secrets.token_hex(8)


def last_seen_up() -> datetime | None:
    return liveness.last_seen(Process.WEB)


def served_by_all(served_until: datetime) -> datetime:
    """Tells the other web processes how far this one is, and gives the time of the slowest.

    Of two that write at once one may keep its older report, which only makes a clock late.
    """
    now = timezone.now()
    reports: dict[str, tuple[datetime, datetime]] = {
        process: (until, told_at)
        for process, (until, told_at) in cache.get(_REPORTS, {}).items()
        if now - told_at <= OUTAGE
    }
    reports[_THIS_PROCESS] = (served_until, now)
    cache.set(_REPORTS, reports)
    return min(until for until, _told_at in reports.values())


@transaction.atomic
def beat(up_until: datetime | None = None) -> None:
    # Under the lock, only the first process to come back finds the gap.
    since, until = liveness.last_seen(Process.WEB, lock=True), up_until or timezone.now()
    if since and until - since > OUTAGE:
        _give_back_time(since=since, until=until)
    # Time that was given back must not be given again. Only the machine's clock may go back.
    if not (since and until < since <= timezone.now()):
        liveness.note(Process.WEB, until)


def _give_back_time(*, since: datetime, until: datetime) -> None:
    # Workers may have moved bots meanwhile, and a clock started then has lost less.
    lost = Value(until) - Greatest(F("changed_at"), Value(since))
    # Found apart from the ordering, for which SQLite would walk through every game.
    due = Game.objects.filter(due_at__gt=since, changed_at__lt=until).values("pk")
    # Locked in the order in which a change to several games locks them.
    running = Game.objects.filter(pk__in=due).select_for_update().order_by("pk")
    Game.objects.filter(pk__in=running.values("pk")).update(due_at=F("due_at") + lost)
