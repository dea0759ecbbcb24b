"""An event's page, and the list of a player's events."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from core import solving
from core.house_rules import differences, rules_title
from core.standings import page_of
from events import limits, selectors
from events.inbox import OPEN_ROUNDS
from events.models import Event, Presence, Schedule
from events.presenters.polling import digest_of, phase_of
from events.presenters.table import players_in_words, present_table, turnout_of
from events.presenters.together import next_step
from events.standings import Standings, winners

_SERIES = (Schedule.DAILY, Schedule.WEEKLY)
_LEAST_POLL_SECONDS = 4
_POLLS_A_SECOND = 5
"""From all the phones of an event that is played together."""


def present_event(
    event: Event, standings: Standings, reader: Player | None, page: str
) -> dict[str, Any]:
    entrant = selectors.entry_of(event, reader)
    is_in = bool(entrant and entrant.is_present)
    may_organise = selectors.may_organise(event, reader)
    return present_standings(event, standings, reader, page) | {
        "summary": summary_of(event),
        "entrant": entrant,
        "is_in": is_in,
        "may_organise": may_organise,
        "may_join": event.is_joinable or may_organise,
        "is_full": len(standings) >= limits.MAX_ENTRANTS,
        "reader": reader,
        "due": selectors.next_round(event, reader) if reader and is_in else None,
        "coming": selectors.coming_round(event),
        "has_timetable": event.schedule in _SERIES and event.round_count > 1,
        "step": next_step(event) if may_organise and event.is_together else None,
        "may_compare": _may_compare(event, standings, reader),
        "winners": [line.name for line in winners(standings)],
        "awaits_reviews": event.is_by_accuracy and not event.is_settled,
        "differences": differences(event.rules),
        "is_too_large": solving.is_too_large(event.rules),
    }


def present_standings(
    event: Event, standings: Standings, reader: Player | None, page: str
) -> dict[str, Any]:
    """The part that keeps itself current."""
    table = present_table(event, standings, reader, page)
    turnout = turnout_of(standings)
    seen = digest_of(table.rows, table.own, turnout)
    crowd = len(standings) if event.is_together else 0
    query = {"page": table.page.number if table.page else 1, "phase": phase_of(event), "seen": seen}
    return {
        "event": event,
        "table": table,
        "turnout": turnout,
        "is_live": not event.is_settled or any(line.awaits_review for _place, line in standings),
        "poll_url": reverse("event-standings", args=[event.pk], query=query),
        "poll_seconds": max(_LEAST_POLL_SECONDS, crowd // _POLLS_A_SECOND),
        "seen": seen,
    }


def _may_compare(event: Event, standings: Standings, reader: Player | None) -> bool:
    has_played = any(line.has_finished_a_round for _place, line in standings if line.is_of(reader))
    return has_played and len(standings) > 1 and not solving.is_too_large(event.rules)


def summary_of(event: Event) -> str:
    rounds = ngettext("%(count)d round", "%(count)d rounds", event.round_count)
    return f"{rules_title(event.rules)} · {rounds % {'count': event.round_count}}"


@dataclass(frozen=True, slots=True)
class Listed:
    event: Event
    details: str
    badge: str


def present_list(player: Player | None, page: str) -> dict[str, Any]:
    if player is None:
        return {}
    present = Count("entrants", filter=Q(entrants__presence=Presence.IN))
    events = selectors.events_of(player).annotate(players=present)
    badges = dict.fromkeys(selectors.trophies_of(player).values_list("event", flat=True), _("Won"))
    badges |= dict.fromkeys(OPEN_ROUNDS.rows(player.pk).values_list("pk", flat=True), _("Play"))

    def listed(event: Any) -> Listed:
        details = f"{summary_of(event)} · {players_in_words(event.players)}"
        return Listed(event, details, badges.get(event.pk, ""))

    past = page_of(events.ended().order_by("-ends_at", "pk"), page)
    return {
        "running": list(map(listed, events.running().order_by("ends_at", "pk"))),
        "past": list(map(listed, past)),
        "page": past,
    }
