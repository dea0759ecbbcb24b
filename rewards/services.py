"""Starting a clip, and granting its throw. `game` must be locked."""

from datetime import timedelta
from math import ceil

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from accounts.models import Player
from core.limits import Rate
from core.refusals import Refusal
from games.models import Game
from games.services import play
from rewards import selectors
from rewards.models import TIP_SECONDS, Clip, Feature, Viewing
from yatzy.moves import ExtraRoll

STARTING = Rate(
    "clip", 20, 60, gettext_noop("That’s a lot of clips. Wait a minute."), per_address=False
)


def start_viewing(*, game: Game, player: Player, wants_tip: bool = False) -> None:
    """The game itself is unchanged. Starting again in the same turn starts the time again."""
    seat = seat_on_offer(game, player)
    STARTING.spend(player.pk)
    clip = None if wants_tip else Clip.objects.showing().order_by("?").first()
    length = timedelta(seconds=clip.seconds if clip else TIP_SECONDS)
    Viewing.objects.update_or_create(
        game=game,
        seat=seat,
        turn=game.state.mover.sheet.turns_played,
        defaults={"clip": clip, "ends_at": timezone.now() + length},
    )
    _count(clip, "views")


def claim(*, game: Game, player: Player) -> None:
    seat = game.seating[seat_on_offer(game, player)]
    viewing = selectors.open_viewing(game)
    if viewing is None:
        raise Refusal(_("An extra roll is earned by watching a clip in the same turn."))
    if seconds := ceil(viewing.seconds_left):
        reason = ngettext(
            "The clip had %(count)d second to go, so there is no extra roll yet.",
            "The clip had %(count)d seconds to go, so there is no extra roll yet.",
            seconds,
        )
        raise Refusal(reason % {"count": seconds})

    viewing.is_granted = seat.assisted = True
    viewing.save(update_fields=["is_granted"])
    seat.save(update_fields=["assisted"])
    play.apply_move(game, ExtraRoll(seat.index))
    _count(viewing.clip, "completions")


def seat_on_offer(game: Game, player: Player) -> int:
    """The seat in which the player may earn an extra roll now, or a refusal."""
    seat = play.own_turn(game, player)
    if reason := selectors.why_not_this_turn(game):
        raise Refusal(reason)
    if not selectors.is_switched_on():
        raise Refusal(_("The extra roll is switched off on this site."))
    if not selectors.extra_rolls_left(game):
        reason = _("You have had all %(count)d extra rolls of this game.")
        raise Refusal(reason % {"count": selectors.EXTRA_ROLLS_PER_GAME})
    return seat


def ensure_feature() -> Feature:
    return Feature.objects.get_or_create()[0]


def _count(clip: Clip | None, counter: str) -> None:
    audience = clip or ensure_feature()
    # An update of no rows is no error, should an admin be deleting the clip just now.
    type(audience).objects.filter(pk=audience.pk).update(**{counter: F(counter) + 1})
