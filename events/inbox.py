"""An event waits in an entrant's inbox for as long as they have an open round to play."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from accounts.models import Player
from core.house_rules import rules_title
from events.models import Entrant, Event, Stage
from events.selectors import attempt_is_over
from notices.sources import Item, PlayerId, Source
from rounds.models import Attempt


def _rows(player: PlayerId) -> QuerySet[Event]:
    entered = Entrant.objects.present().filter(player=player).values("event")
    return Event.objects.visible_to(player).filter(Exists(_to_play(player)), pk__in=entered)


def _to_play(player: PlayerId) -> QuerySet[Stage]:
    over = Attempt.objects.own().filter(attempt_is_over(), player=player)
    stages = Stage.objects.open().filter(event=OuterRef("pk"))
    return stages.exclude(Exists(over.filter(round=OuterRef("round"))))


def _describe(player: Player, events: QuerySet[Event]) -> Iterator[Item]:
    first = Subquery(_to_play(player.pk).values("number")[:1])
    for event in events.annotate(number=first).order_by("ends_at"):
        text = _("Round %(number)d of %(title)s is open.")
        yield Item(
            key=event.pk,
            url=event.get_absolute_url(),
            text=text % {"number": event.number, "title": event.title},
            detail=rules_title(event.rules),
            occasion=str(event.number),
        )


OPEN_ROUNDS = Source(
    kind="event", key="id", rows=_rows, describe=_describe, games="stages__round__games"
)
