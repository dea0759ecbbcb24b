"""Having a day's solved table and its medals ready when it opens."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from core import solving
from daily import days, forecasts, rota
from daily.models import Challenge
from daily.plans import Targets
from daily.selectors import opened_days
from games.models import Round
from rounds.services import order_missing_assessments
from yatzy.rules import Rules

LEAD = timedelta(hours=6)


def _days_at_hand() -> list[Challenge]:
    """Those that are open, and tomorrow once it is near."""
    recent = opened_days().filter(date__gte=days.today() - days.ONE_DAY)
    at_hand = list(recent.filter(round__closes_at__gt=timezone.now()))
    tomorrow = days.today() + days.ONE_DAY
    if days.begins_at(tomorrow) - timezone.now() <= LEAD:
        at_hand.append(rota.planned_for(tomorrow))
    return at_hand


def rules_in_need() -> list[Rules]:
    return [challenge.rules for challenge in _days_at_hand()]


def prepare() -> None:
    """Safe to repeat, and cheap when there is nothing to do."""
    for challenge in _days_at_hand():
        if solving.want(challenge.rules) is not solving.Outlook.SOLVED:
            continue
        if challenge.wants_medals and not challenge.target:
            _set_medals(challenge)
        if challenge.house and challenge.round_id:
            # Someone may have finished before the table was there.
            order_missing_assessments(Round.objects.filter(pk=challenge.round_id))


def _set_medals(challenge: Challenge) -> None:
    trial = forecasts.ask_for(challenge.setup)
    suggested = trial and trial.suggested_targets()
    if not (suggested and challenge.is_opened):
        return
    with transaction.atomic():
        # An editor may have changed the day since it was read.
        row = Challenge.objects.select_for_update(no_key=True).get(pk=challenge.pk)
        if row.plan == challenge.plan:
            row.target, row.silver, row.gold = suggested
            row.save(update_fields=Targets._fields)
