"""Turning Teach me on and off."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player
from coach.models import TaughtSeat
from coach.selectors import switch_seat, why_not_taught
from core.limits import Rate
from core.refusals import NeedsConfirmation, Refusal
from games.models import Game
from games.services import play

# Each change sends the table to everyone who watches it.
SWITCHING = Rate(
    "teach", 60, 60, gettext_noop("That’s a lot of switching. Wait a minute."), per_address=False
)


def switch_teaching(*, game: Game, player: Player, on: bool, confirmed: bool) -> None:
    """`game` must be locked. Asking for what already holds changes nothing."""
    if reason := why_not_taught(game):
        raise Refusal(_(reason))
    SWITCHING.spend(player.pk)
    seat = game.seating[switch_seat(game, game.seats_of(player))]
    if on and not seat.assisted:
        if not confirmed:
            question = _(
                "With Teach me, this game won’t count for the leaderboards. Use the switch."
            )
            raise NeedsConfirmation(question, box="")
        seat.assisted = True
        seat.save(update_fields=["assisted"])
    if on:
        _taught, is_changed = TaughtSeat.objects.get_or_create(seat=seat)
    else:
        is_changed = TaughtSeat.objects.filter(seat=seat).delete()[0] > 0
    if is_changed:
        play.save_change(game)
