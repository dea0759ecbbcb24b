"""Email for a turn that waits in a three-day game: once a turn, to members who asked for it."""

from django.utils import timezone

from games.inbox import YOUR_MOVE
from games.models import Game
from notices.services.email import remind

_BATCH = 200


def send_due_reminders() -> None:
    for game in Game.objects.filter(remind_at__lte=timezone.now())[:_BATCH]:
        # Claimed before sending, so that a repeated task sends nothing.
        unclaimed = Game.objects.filter(pk=game.pk, remind_at=game.remind_at)
        if unclaimed.update(remind_at=None) and (
            player := game.seating[game.state.turn.seat].player
        ):
            remind(player, YOUR_MOVE.kind, game.pk)
