"""Playing together: the organiser starts each round, and ends the last, with a countdown."""

from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core import background
from core.refusals import Refusal, Stale
from events.models import Event
from events.selectors import coming_round, still_playing, unstarted_round
from events.services import organising
from events.services.locking import locked_event, locked_running_event
from rounds import services as rounds

COUNTDOWN = timedelta(seconds=10)
LAST_CALL = timedelta(seconds=60)
"""The countdown while somebody is still playing."""


@transaction.atomic
def start_round(event: Event, number: int | None = None, *, at_once: bool = False) -> None:
    """By default the next. `at_once` cuts a last call down to an ordinary countdown."""
    event = locked_running_event(event)
    _require_together(event)
    stage = coming_round(event) or unstarted_round(event)
    if number is not None and (stage is None or number < stage.number):
        return  # It has been started, by an earlier tap or from another screen.
    if stage is None or number not in (None, stage.number):
        raise Refusal(_("That round can’t be started now."))
    has_stragglers = not at_once and still_playing(event)
    opens_at = timezone.now() + (LAST_CALL if has_stragglers else COUNTDOWN)
    if stage.opens_at and stage.opens_at <= opens_at:
        return
    if opens_at >= event.ends_at:
        raise Stale(_("The event is about to end, so no round can start."))
    stage.opens_at = opens_at
    stage.save(update_fields=["opens_at"])
    if stage.number > 1:
        rounds.move_close(event.programme[stage.number - 2].round, opens_at)
    else:
        Event.objects.filter(pk=event.pk).update(starts_at=opens_at)
    _catch_up_at(opens_at)


def finish(event: Event) -> None:
    """Ends the event after its last round: now, or after a last call if somebody is playing."""
    _require_together(event)
    with transaction.atomic():
        event = locked_event(event)
        if event.has_ended:
            return
        last = event.programme[-1]
        if not last.has_opened:
            raise Refusal(_("There are rounds left to play."))
        if still_playing(event):
            event.ends_at = min(event.ends_at, timezone.now() + LAST_CALL)
            event.save(update_fields=["ends_at"])
            rounds.move_close(last.round, event.ends_at)
            _catch_up_at(event.ends_at)
        else:
            organising.close(event)


def _require_together(event: Event) -> None:
    if not event.is_together:
        raise Refusal(_("This event’s rounds open by the clock."))


def _catch_up_at(moment: datetime) -> None:
    """Sooner than the top of the minute, since a room is waiting."""
    seconds = (moment - timezone.now()).total_seconds()
    transaction.on_commit(partial(background.queue, "events.catch_up", countdown=seconds))
