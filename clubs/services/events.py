"""A club's events, and their repeats."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocks import all_apart_from
from clubs import limits
from clubs.models import Club, Series
from clubs.selectors import Insider, helpers_of
from clubs.services.locking import locked_club
from clubs.services.running import as_helper
from clubs.timetable import SHORTEST_GAP, run_of
from core import solving
from core.refusals import Refusal, TooMany
from events.models import Entrant, Event, Go
from events.services.clock import players_in
from events.services.locking import locked_event
from events.services.making import Plan, create_event
from events.timetable import later
from notices.services import inbox
from rounds.services import require_player

MADE_AHEAD = timedelta(days=1)
"""So that a repeat opens on time with no worker running, as any event does."""


@transaction.atomic
def make_event(actor: Insider, plan: Plan, *, every: str = "", enters_everyone: bool) -> Event:
    require_player(actor.player)
    club = as_helper(actor)
    if club.events.running().count() >= limits.MAX_RUNNING_EVENTS:
        reason = _("The club has %(limit)d events already. End one first.")
        raise TooMany(reason % {"limit": limits.MAX_RUNNING_EVENTS})
    event = create_event(plan, organiser=actor.player, circle=club)
    if every:
        _begin_series(club, event, every, enters_everyone)
    if enters_everyone:
        _enter_everyone(club, event)
    return event


def _begin_series(club: Club, event: Event, every: str, enters_everyone: bool) -> None:
    if club.series.count() >= limits.MAX_SERIES:
        reason = _("The club has %(limit)d events that repeat already. Stop one first.")
        raise TooMany(reason % {"limit": limits.MAX_SERIES})
    if event.ends_at > later(event.starts_at, SHORTEST_GAP[every], event.zone):
        reason = _("To repeat that often, an event must end within %(days)d days of its start.")
        raise Refusal(reason % {"days": SHORTEST_GAP[every].days})
    series = Series(club=club, latest=event, every=every, enters_everyone=enters_everyone)
    series.first_start, series.first_end = event.starts_at, event.ends_at
    series.next_start = run_of(series, 1).starts_at
    series.save()


def _enter_everyone(club: Club, event: Event) -> None:
    """Not across a block, as the title would reach their inbox. A repeat is every helper's."""
    hosts = [event.organiser_id] if event.organiser_id else helpers_of(club)
    apart = {player for host in hosts for player in all_apart_from(host)}
    Entrant.objects.bulk_create(
        Entrant(event=event, player_id=stay.player_id, given_name=stay.given_name)
        for stay in club.stays.present().exclude(player__in=apart)
    )
    if event.stages.open().exists():
        inbox.tell(players_in(event), "event", event.pk)


@transaction.atomic
def stop_repeating(actor: Insider, number: int) -> None:
    """An event that has been made still runs."""
    as_helper(actor).series.filter(pk=number).delete()


def repeat_what_is_due(among: QuerySet[Series] | None = None) -> None:
    """Any number of callers may do so at once, after however long."""
    due = (Series.objects.all() if among is None else among).filter(
        next_start__lte=timezone.now() + MADE_AHEAD
    )
    for series in list(due.select_related("club").order_by("next_start")):
        with transaction.atomic():
            club = locked_club(series.club)
            if current := due.filter(pk=series.pk).first():
                _repeat(club, current)


def _repeat(club: Club, series: Series) -> None:
    """Makes the next one, unless an outage took all its time or the club has lost interest."""
    now, number, last = timezone.now(), series.next_number, locked_event(series.latest)
    series.unplayed = 0 if Go.objects.filter(stage__event=last).exists() else series.unplayed + 1
    if series.unplayed >= limits.MAX_UNPLAYED_REPEATS:
        series.delete()
        return
    while (run := run_of(series, number)).ends_at <= now:
        number += 1
    if run.starts_at <= now + MADE_AHEAD:
        plan = replace(Plan.like(last), starts_at=run.starts_at, ends_at=run.ends_at)
        # Someone may have run it again by hand, and an event has only one sequel.
        previous = None if Event.objects.filter(previous=last).exists() else last
        # A refusal means that a change of the clocks left its last round no time.
        with suppress(Refusal):
            series.latest = create_event(
                plan, organiser=None, circle=club, previous=previous, may_be_late=True
            )
            solving.want(plan.rules)
            if series.enters_everyone:
                _enter_everyone(club, series.latest)
        number += 1
    if series.latest == last:
        series.refresh_from_db(fields=["unplayed"])
    series.next_number, series.next_start = number, run_of(series, number).starts_at
    series.save()
