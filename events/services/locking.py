"""An event is locked after any game or player, and before its rounds."""

from django.utils.translation import gettext as _

from core.refusals import NotFound, Stale
from events.models import Event


def locked_event(event: Event) -> Event:
    """The row as it is now."""
    locked = Event.objects.select_for_update(no_key=True).filter(pk=event.pk).first()
    if locked is None:
        raise NotFound(_("This event is gone."))
    return locked


def locked_running_event(event: Event) -> Event:
    locked = locked_event(event)
    if locked.has_ended:
        raise Stale(_("This event has ended."))
    return locked
