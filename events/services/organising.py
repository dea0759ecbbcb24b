"""What an organiser does, and staff. The caller has checked that they may."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Refusal, Stale
from events.models import Entrant, Event, Go, Presence
from events.services.clock import players_in, settle
from events.services.entering import require_room
from events.services.locking import locked_event, locked_running_event
from events.services.making import require_near
from games.models import Mode
from notices.services import inbox
from rounds import services as rounds


def retitle(event: Event, title: str) -> None:
    Event.objects.filter(pk=event.pk).update(title=title)


def set_joining(event: Event, *, is_open: bool) -> None:
    Event.objects.filter(pk=event.pk).update(is_joinable=is_open)


@transaction.atomic
def extend(event: Event, until: datetime) -> None:
    """Rounds that close at the end follow it. None that has closed opens again: its dice show."""
    event = locked_running_event(event)
    if until < event.ends_at:
        raise Refusal(_("Choose a time after the present end."))
    require_near(until)
    for stage in event.programme:
        if stage.round.closes_at == event.ends_at and not rounds.move_close(stage.round, until):
            raise Stale(_("This event has ended."))
    event.ends_at = until
    event.save(update_fields=["ends_at"])


def close(event: Event) -> None:
    """Ends it now, unless it has ended. Games under way are cut off, and no more rounds open."""
    with transaction.atomic():
        event, now = locked_event(event), timezone.now()
        if not event.has_ended:
            for stage in event.programme:
                rounds.move_close(stage.round, now)
            event.stages.filter(opens_at__gt=now).update(opens_at=None)
            event.starts_at, event.ends_at = min(event.starts_at, now), now
            event.save(update_fields=["starts_at", "ends_at"])
            inbox.changed(players_in(event))
    transaction.on_commit(lambda: settle(event))


def rename(entrant: Entrant, name: str) -> None:
    """In this event only. With no name they go by their own again."""
    Entrant.objects.filter(pk=entrant.pk).update(given_name=name)


@transaction.atomic
def remove(entrant: Entrant) -> None:
    """Their results are kept, out of sight, so that it can be undone."""
    event = locked_event(entrant.event)
    event.entrants.present().filter(pk=entrant.pk).update(presence=Presence.REMOVED)
    inbox.changed([entrant.player_id])
    _settle_anew(event)


@transaction.atomic
def let_back(entrant: Entrant) -> None:
    event = locked_event(entrant.event)
    removed = event.entrants.filter(pk=entrant.pk, presence=Presence.REMOVED)
    if removed.exists():
        require_room(event, is_new=False)
        removed.update(presence=Presence.IN)
        inbox.changed([entrant.player_id])
        _settle_anew(event)


@transaction.atomic
def void(go: Go, *, reason: str, by: str) -> None:
    played_on = timezone.localdate(go.attempt.started_at)
    ruling = rounds.void(go.attempt, mode=Mode.EVENT, played_on=played_on, reason=reason, by=by)
    event = locked_event(go.stage.event)
    Go.objects.filter(pk=go.pk).update(organisers_void=ruling)
    _settle_anew(event)


@transaction.atomic
def restore(go: Go, *, by: str) -> None:
    if go.attempt.void not in (None, go.organisers_void):
        raise Refusal(_("Staff voided this attempt, so only they can restore it."))
    rounds.restore(go.attempt, reason="", by=by)
    _settle_anew(locked_event(go.stage.event))


def _settle_anew(event: Event) -> None:
    Event.objects.filter(pk=event.pk).update(is_settled=False)
    transaction.on_commit(lambda: settle(event))
