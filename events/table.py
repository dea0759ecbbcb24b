"""What a table says of its event: a last call, and at the end the way onward."""

from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _

from core import solving
from core.jinja import render
from events.models import Event, Stage
from events.presenters.together import cue_key
from events.selectors import coming_round, entry_of, latest_round, next_round, unstarted_round
from events.services.conducting import LAST_CALL
from games.models import Game, Mode, Status
from games.presenters.table import Addition


def addition(game: Game, seats: tuple[int, ...]) -> Addition | None:
    # Not for watchers, since the event's link is its invitation.
    if not (seats and game.mode == Mode.EVENT):
        return None
    return _ending(game) if game.is_over else _last_call(game)


def _last_call(game: Game) -> Addition | None:
    """It runs no query, since a move has read the close already."""
    if game.closes_at is None or game.closes_at - timezone.now() > LAST_CALL:
        return None
    words = _("Last call: the round closes within a minute.")
    return Addition(line=format_html("<strong>{}</strong>", words), spoken=words)


def _ending(game: Game) -> Addition | None:
    player = game.seating[0].player
    stages = Stage.objects.filter(event__in=Event.objects.visible_to(player))
    stage = stages.filter(round=game.round_id).select_related("event").first()
    if player is None or stage is None:
        return None
    event = stage.event
    entrant = entry_of(event, player)
    is_in = bool(entrant and entrant.is_present)
    due = next_round(event, player) if is_in else None
    may_compare = is_in and game.status == Status.FINISHED and not solving.is_too_large(game.rules)
    compare_url = reverse("event-compare", args=[event.pk], query={"round": stage.number})
    ending = render(
        "events/ending.jinja",
        event=event,
        stage=str(stage),
        onward=_("Play round %(number)d") % {"number": due.stage.number} if due else "",
        play_url=reverse("event-play", args=[event.pk]),
        compare_url=compare_url if may_compare else "",
        cue_url=_cue_url(event, stage) if is_in else "",
        awaits_round=is_in and event.is_together and not event.has_ended and _has_more(event),
    )
    return Addition(ending=ending)


def _has_more(event: Event) -> bool:
    return bool(coming_round(event) or unstarted_round(event))


def _cue_url(event: Event, stage: Stage) -> str:
    """Someone who looks back at an earlier round is left in peace."""
    if not event.is_together or event.has_ended or stage != latest_round(event):
        return ""
    # If the next round is counting down already, that is news.
    seen = "" if coming_round(event) else cue_key(event)
    return reverse("event-cue", args=[event.pk], query={"seen": seen, "table": 1})
