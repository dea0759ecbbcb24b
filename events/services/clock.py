"""What follows when a round opens or an event ends. Nothing waits for it: the times are stored."""

from django.db import transaction
from django.utils import timezone

from events.models import Entrant, Event, Stage
from events.services.locking import locked_event
from events.standings import standings_of, winners
from games.models import Game, Mode, Round
from notices.services import inbox
from rounds import services as rounds


def catch_up() -> None:
    """Any number of callers may do so at once, after however long."""
    rounds.end_overdue_attempts()
    unannounced = Stage.objects.filter(is_announced=False, opens_at__lte=timezone.now())
    for event in Event.objects.filter(pk__in=unannounced.values("event")):
        announce_rounds(event)
    unsettled = Event.objects.filter(is_settled=False)
    rounds.order_missing_assessments(Round.objects.filter(stage__event__in=unsettled))
    for event in unsettled.ended():
        settle(event)


@transaction.atomic
def announce_rounds(event: Event) -> None:
    """Tells the entrants, once, that a round has opened."""
    opened = event.stages.filter(is_announced=False, opens_at__lte=timezone.now())
    if opened.update(is_announced=True):
        inbox.tell(players_in(event), "event", event.pk)


def players_in(event: Event) -> list[int | None]:
    return list(event.entrants.present().values_list("player", flat=True))


def settle(event: Event) -> None:
    """Gives an event that has ended its winners. Call it outside a transaction."""
    if not event.has_ended:
        return
    # This waits for any move that began before the close.
    rounds.end_overdue_attempts()
    with transaction.atomic():
        event = locked_event(event)
        if event.is_settled or not event.has_ended:
            return
        standings = standings_of(event)
        if event.is_by_accuracy and any(line.awaits_review for _place, line in standings):
            return
        won = [line.entrant_id for line in winners(standings)]
        event.entrants.filter(has_won=True).update(has_won=False)
        Entrant.objects.filter(pk__in=won).update(has_won=True)
        event.is_settled = True
        event.save(update_fields=["is_settled"])


def settle_if_due(event: Event) -> None:
    """For a page, which doesn't wait for the task."""
    if event.has_ended and not event.is_settled:
        settle(event)
        event.refresh_from_db(fields=["is_settled"])


def note_result(game: Game) -> None:
    """A void, or the lifting of one, may change who has won."""
    if game.mode == Mode.EVENT:
        Event.objects.ended().filter(stages__round=game.round).update(is_settled=False)
        inbox.changed(seat.player_id for seat in game.seating)
