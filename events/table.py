"""What stands under the result at the table: the way to the next round, and to the standings."""

from django.urls import reverse
from django.utils.translation import gettext as _

from core.jinja import render
from events.models import Event, Stage
from events.selectors import entry_of, next_round
from games.models import Game, Mode
from games.presenters.table import Addition


def addition(game: Game, seats: tuple[int, ...]) -> Addition | None:
    # Not for watchers, since the event's link is its invitation.
    if not (seats and game.is_over and game.mode == Mode.EVENT):
        return None
    player = game.seating[0].player
    stages = Stage.objects.filter(event__in=Event.objects.visible_to(player))
    stage = stages.filter(round=game.round_id).select_related("event").first()
    if player is None or stage is None:
        return None
    event = stage.event
    entrant = entry_of(event, player)
    due = next_round(event, player) if entrant and entrant.is_present else None
    onward = _("Play round %(number)d") % {"number": due.stage.number} if due else ""
    ending = render(
        "events/ending.jinja",
        event=event,
        stage=str(stage),
        onward=onward,
        play_url=reverse("event-play", args=[event.pk]),
    )
    return Addition(ending=ending)
