"""The inbox's challenges."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from core.house_rules import rules_title
from games import rated_pairs
from games.models import HOST_SEAT, Answer, Hold, Status
from notices.sources import Item, PlayerId, Source


def _unanswered(player: PlayerId) -> QuerySet[Hold]:
    return Hold.objects.filter(player=player, answer=Answer.NONE_YET, game__status=Status.WAITING)


def _describe(player: Player, holds: QuerySet[Hold]) -> Iterator[Item]:
    with_hosts = holds.select_related("game").prefetch_related("game__seats")
    for hold in with_hosts.order_by("game__due_at"):
        game = hold.game
        if rated_pairs.would_count(game):
            text = _("%(name)s challenges you to a rated game.")
        else:
            text = _("%(name)s challenges you to a game.")
        yield Item(
            key=game.id,
            url=game.get_absolute_url(),
            text=text % {"name": game.seating[HOST_SEAT]},
            detail=f"{rules_title(game.rules)} · {game.get_pace_display()}",
            ends_at=game.due_at,
            decline_url=reverse("decline", args=[game.pk], query={"then": "inbox"}),
        )


CHALLENGES = Source(kind="challenge", key="game_id", rows=_unanswered, describe=_describe)
