"""Times in the reader's zone, and what a profile shows of events."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.models import Player
from events.models import Entrant
from events.selectors import trophies_of

register = template.Library()

TROPHIES_IN_PROFILE = 12


@register.simple_tag
def moment(when: datetime, zone: str) -> str:
    """In `zone`, which it names, until js/events/times.js writes it in the browser's own."""
    local = when.astimezone(ZoneInfo(zone))
    words = f"{date_format(local, _('j M Y'))}, {local:%H:%M} ({zone.replace('_', ' ')})"
    return format_html('<time datetime="{}" data-local>{}</time>', local.isoformat(), words)


@register.simple_tag
def event_trophies(player: Player) -> list[Entrant]:
    return list(trophies_of(player)[:TROPHIES_IN_PROFILE]) if player.pk else []
