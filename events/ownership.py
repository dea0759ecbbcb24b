"""What becomes of entries and events when a guest signs in or a player goes, and their download.

A guest who signs up keeps their row, and so all of this.
"""

from typing import Any

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext, ngettext

from accounts.models import Player
from events.models import Entrant, Event, Go, Membership
from games.models import Round
from rounds.models import PlaysAs
from rulings.selectors import is_void


def leave(player: Player, heir: Player | None) -> None:
    """Call after `rounds` has decided which of a guest's attempts are second ones."""
    entered = player.entries.order_by().values("event")
    organised = player.organised_events.order_by().values("pk")
    events = Event.objects.filter(pk__in=entered.union(organised)).order_by("pk")
    list(events.select_for_update(no_key=True).values("pk"))
    if heir:
        for entrant in player.entries.select_related("event"):
            _hand_over(entrant, heir)
        shared = heir.memberships.values("circle")
        player.memberships.exclude(circle__in=shared).update(player=heir)
        return
    player.entries.filter(goes=None, event__in=Event.objects.running()).delete()
    player.entries.update(given_name="")
    _delete_unused(player)


def _hand_over(entrant: Entrant, member: Player) -> None:
    """Where both have entered, the member's entry stays, with every round that it has begun."""
    own = member.entries.filter(event=entrant.event).first()
    if own and entrant.event.has_ended:
        # Final standings stay as they are.
        entrant.given_name, entrant.player = str(entrant), None
        entrant.save(update_fields=["given_name", "player"])
        return
    entrant.goes.filter(attempt__plays_as=PlaysAs.SPARE).delete()
    if own is None:
        entrant.player = member
        entrant.save(update_fields=["player"])
        return
    if not entrant.is_removed:
        entrant.goes.exclude(stage__in=own.goes.values("stage")).update(entrant=own)
    if entrant.is_present and not own.is_removed:
        own.presence = entrant.presence
        own.save(update_fields=["presence"])
    entrant.delete()


def _delete_unused(organiser: Player) -> None:
    """An event that others have entered is theirs too, and stays."""
    others = Entrant.objects.filter(event=OuterRef("pk")).exclude(player=organiser)
    unused = organiser.organised_events.filter(~Exists(others), circle=None)
    rounds = list(Round.objects.filter(stage__event__in=unused).values_list("pk", flat=True))
    unused.delete()
    Round.objects.filter(pk__in=rounds, attempts=None).delete()


def worth_keeping() -> Exists:
    return Exists(Entrant.objects.present().filter(player=OuterRef("pk")))


def belongings(guest: Player) -> list[str]:
    count = guest.entries.present().count()
    words = ngettext("a place in %(count)d event", "places in %(count)d events", count)
    return [words % {"count": count}] if count else []


def merge_warning(guest: Player, member: Player) -> str | None:
    both = Event.objects.running().filter(entrants__player=guest).filter(entrants__player=member)
    if both.exists():
        return gettext(
            "You and this guest are in the same event. You keep one place there, "
            "and in a round that you both began, only your own attempt counts."
        )
    return None


def export(player: Player) -> dict[str, Any]:
    attempts: dict[int, list[dict[str, Any]]] = {}
    goes = Go.objects.filter(entrant__player=player).select_related("attempt", "stage")
    for go in goes.annotate(is_voided=is_void("attempt__game_key")).order_by("stage__number"):
        attempts.setdefault(go.entrant_id, []).append(
            {
                "round": go.stage.number,
                "game": go.attempt.game_id,
                "total": go.attempt.total,
                "accuracy": go.attempt.accuracy,
                "flagged": go.attempt.is_flagged,
                "voided": go.is_voided,
            }
        )
    circles = Membership.objects.filter(player=player).order_by("pk")
    return {
        "organised": list(map(_exported, player.organised_events.order_by("created_at"))),
        "entered": [
            _exported(entrant.event)
            | {
                "joined_at": entrant.joined_at,
                "presence": entrant.presence,
                "given_name": entrant.given_name or None,
                "won": entrant.has_won,
                "attempts": attempts.get(entrant.pk, []),
            }
            for entrant in player.entries.select_related("event")
        ],
        "circles": list(circles.values_list("circle__name", flat=True)),
    }


def _exported(event: Event) -> dict[str, Any]:
    return event.setup.sheet_json() | {
        "id": event.id,
        "title": event.title,
        "rounds": event.round_count,
        "starts_at": event.starts_at,
        "ends_at": event.ends_at,
        "zone": event.zone,
    }
