"""Who may see and run an event, and what is left for a player to do in it."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from core.refusals import NotAllowed, NotFound
from events.models import Entrant, EntrantQuerySet, Event, EventQuerySet, Membership, Stage
from rounds.models import Attempt, voided


def visible_event(event_id: str, player: Player | None) -> Event:
    """To someone outside its circle, an event is not there."""
    events = Event.objects.visible_to(player).select_related("organiser__user", "circle", "sequel")
    event = events.filter(pk=event_id).first() if event_id.isalnum() else None
    if event is None:
        raise NotFound(
            _("There is no event here for you. If it was a link, check that all of it came.")
        )
    return event


def may_organise(event: Event, player: Player | None) -> bool:
    if player is None:
        return False
    if event.organiser_id == player.pk:
        return True
    helpers = Membership.objects.filter(circle=event.circle_id, may_organise=True)
    return event.circle_id is not None and helpers.filter(player=player).exists()


def organised_event(event_id: str, player: Player | None) -> Event:
    event = visible_event(event_id, player)
    if not may_organise(event, player):
        raise NotAllowed(_("Only the organiser can do that."))
    return event


def entry_of(event: Event, player: Player | None) -> Entrant | None:
    """Also if they have left or were removed."""
    return event.entrants.filter(player=player).first() if player else None


@dataclass(frozen=True, slots=True)
class NextRound:
    stage: Stage
    is_begun: bool


def next_round(event: Event, player: Player) -> NextRound | None:
    """Their first open round that is not over for them."""
    stages = [stage for stage in event.programme if stage.is_open]
    attempts = Attempt.objects.own().filter(player=player, round__in=[s.round_id for s in stages])
    is_over = dict(attempts.annotate(is_over=attempt_is_over()).values_list("round", "is_over"))
    stage = next((stage for stage in stages if not is_over.get(stage.round_id)), None)
    return NextRound(stage, stage.round_id in is_over) if stage else None


def attempt_is_over() -> Q:
    """Nobody has to play a voided attempt to its end."""
    return Q(ended_at__isnull=False) | voided()


def coming_round(event: Event) -> Stage | None:
    """The next to open at a known time."""
    return next((each for each in event.programme if each.opens_at and not each.has_opened), None)


def latest_round(event: Event) -> Stage | None:
    """The last that has opened."""
    return next((stage for stage in reversed(event.programme) if stage.has_opened), None)


def unstarted_round(event: Event) -> Stage | None:
    """The next that waits for its organiser."""
    return next((stage for stage in event.programme if stage.opens_at is None), None)


def still_playing(event: Event) -> int:
    """How many entrants have a game that a close would cut off."""
    under_way = Attempt.objects.in_open_rounds().exclude(attempt_is_over())
    return under_way.filter(go__entrant__in=event.entrants.present()).count()


def events_of(player: Player) -> EventQuerySet:
    """Those that they organise or are in."""
    entered = player.entries.present().values("event")
    return Event.objects.visible_to(player).filter(Q(organiser=player) | Q(pk__in=entered))


def trophies_of(player: Player) -> EntrantQuerySet:
    """Their winning entries, the latest first."""
    return player.entries.filter(has_won=True).select_related("event").order_by("-event__ends_at")
