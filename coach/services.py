"""Turning Teach me on and off."""

from django.utils.translation import gettext as _

from accounts.models import Player
from coach.models import TaughtSeat
from coach.selectors import switch_seat, why_not_taught
from core.refusals import NeedsConfirmation, Refusal
from games.models import Game
from games.services import play


def switch_teaching(*, game: Game, player: Player, on: bool, confirmed: bool) -> None:
    """`game` must be locked. Asking for what already holds changes nothing."""
    if reason := why_not_taught(game):
        raise Refusal(_(reason))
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
