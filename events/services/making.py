"""Making an event, with all its rounds."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocks import apart_from
from accounts.models import Player
from core import solving
from core.refusals import NotAllowed, Refusal, Stale, TooMany
from events import codes, limits, timetable
from events.models import Circle, Decider, Entrant, Event, Schedule, Stage
from events.services.clock import announce_rounds
from events.services.locking import locked_event
from games.models import Mode, Round
from rounds.services import require_player
from yatzy.rules import Rules
from yatzy.setup import setup_for


@dataclass(frozen=True, slots=True)
class Plan:
    title: str
    rules: Rules
    rounds: int
    schedule: str = Schedule.AT_ONCE
    dropped: int = 0
    decider: str = Decider.SCORE
    starts_at: datetime | None = None
    """By default now, as is any time that has passed."""
    ends_at: datetime | None = None
    zone: str = ""
    """By default the site's."""

    @classmethod
    def like(cls, event: Event) -> Self:
        """The same again, but for the times."""
        return cls(
            title=event.title,
            rules=event.rules,
            rounds=event.round_count,
            schedule=event.schedule,
            dropped=event.dropped,
            decider=event.decider,
            zone=event.zone,
        )


@transaction.atomic
def create_event(
    plan: Plan,
    *,
    organiser: Player | None,
    circle: Circle | None = None,
    previous: Event | None = None,
    with_entrants: bool = False,
    may_be_late: bool = False,
) -> Event:
    """`with_entrants` enters everyone who is in `previous`. `may_be_late` keeps a past start."""
    if organiser:
        _require_may_make(require_player(organiser))
    if previous and Event.objects.filter(previous=locked_event(previous)).exists():
        raise Stale(_("That event has been run again already."))
    _require_sound(plan)
    now, zone = timezone.now(), plan.zone or settings.TIME_ZONE
    start = plan.starts_at if plan.starts_at and (may_be_late or plan.starts_at > now) else now
    require_near(start)
    slots = timetable.slots(plan.schedule, plan.rounds, start=start, end=plan.ends_at, zone=zone)
    if slots[-1].closes_at <= (slots[-1].opens_at or start):
        raise Refusal(_("The end must come after the last round has opened."))
    require_near(slots[-1].closes_at)

    event = Event.objects.create(
        title=plan.title,
        organiser=organiser,
        circle=circle,
        previous=previous,
        setup=setup_for(Mode.EVENT, plan.rules),
        round_count=plan.rounds,
        dropped=plan.dropped,
        decider=plan.decider,
        schedule=plan.schedule,
        code=codes.unused() if plan.schedule == Schedule.TOGETHER else None,
        zone=zone,
        starts_at=start,
        ends_at=slots[-1].closes_at,
    )
    rounds = Round.objects.bulk_create(
        Round(setup=event.setup, closes_at=slot.closes_at) for slot in slots
    )
    Stage.objects.bulk_create(
        Stage(event=event, number=number, round=round, opens_at=slot.opens_at)
        for number, (round, slot) in enumerate(zip(rounds, slots, strict=True), start=1)
    )
    if previous and with_entrants:
        _enter_again(event, previous)
    announce_rounds(event)
    return event


def require_near(moment: datetime) -> None:
    if moment > timezone.now() + limits.FURTHEST_END:
        raise Refusal(_("An event must end within a year from now."))


def _require_may_make(organiser: Player) -> None:
    if organiser.user_id is None:
        raise NotAllowed(_("Sign in to make an event."))
    if organiser.organised_events.running().count() >= limits.MAX_ORGANISED:
        reason = _("You are organising %(limit)d events already. End one first.")
        raise TooMany(reason % {"limit": limits.MAX_ORGANISED})


def _require_sound(plan: Plan) -> None:
    if plan.dropped >= plan.rounds:
        raise Refusal(_("At least one round must count. Drop fewer, or add rounds."))
    if plan.decider == Decider.ACCURACY and solving.is_too_large(plan.rules):
        raise Refusal(_("These rules are too large for a review, so the score must decide."))


def _enter_again(event: Event, previous: Event) -> None:
    entrants = previous.entrants.present().exclude(player=None)
    if event.circle:
        entrants = entrants.filter(player__memberships__circle=event.circle)
    if event.organiser_id:
        entrants = entrants.exclude(apart_from(event.organiser_id, "player"))
    Entrant.objects.bulk_create(
        Entrant(event=event, player_id=each.player_id, given_name=each.given_name)
        for each in entrants
    )
