"""An open day's dice are for those who can no longer gain by them. Staff are no exception."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import Game, Mode


def reason_to_hide(game: Game, player: Player | None) -> str | None:
    if game.mode != Mode.DAILY or (game.closes_at and game.closes_at <= timezone.now()):
        return None
    if player and (game.seats_of(player) or _has_finished_same_day(player, game)):
        return None
    return _(
        "This game is part of a Daily that is still open, and it would give away the dice. "
        "Finish your own attempt first, or come back when the day has closed."
    )


def _has_finished_same_day(player: Player, game: Game) -> bool:
    """Giving up is not finishing: it would be the quick way to look, and tell a friend."""
    return player.daily_attempts.finished().filter(challenge__secret=game.secret).exists()
