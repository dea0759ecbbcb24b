"""What becomes of attempts when a guest signs up or in, and when a player leaves."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from daily.models import Attempt, Challenge, Entry
from daily.services.turning import abandon
from rulings.selectors import bar_of


def update(player: Player, former_name: str) -> None:
    """A new member's attempts join the boards that are not yet final."""
    if player.user_id is None:
        return
    attempts = player.daily_attempts.filter(entry=Entry.GUEST)
    attempts.filter(challenge__closes_at__gt=timezone.now()).update(entry=Entry.RANKED)
    attempts.update(entry=Entry.UNRANKED)


def leave(player: Player, heir: Player | None) -> None:
    if heir:
        _hand_over(player, heir)
    else:
        _withdraw(player)


def _hand_over(guest: Player, member: Player) -> None:
    """Never onto the board: anyone can play as a guest again and again, and bring the best."""
    for attempt in guest.daily_attempts.select_related("game").order_by("challenge"):
        # Keeps the member from starting this day between the look and the write.
        Challenge.objects.select_for_update(no_key=True).get(pk=attempt.challenge_id)
        has_own = member.daily_attempts.own().filter(challenge=attempt.challenge_id).exists()
        is_spare = has_own or not _has_seen_dice(attempt)
        if is_spare and attempt.game_id:
            abandon(attempt.game_id)
        attempt.player, attempt.entry = member, Entry.SPARE if is_spare else Entry.UNRANKED
        attempt.save(update_fields=["player", "entry"])


def merge_warning(guest: Player, member: Player) -> str | None:
    if guest.daily_attempts.filter(challenge__closes_at__gt=timezone.now()).exists():
        return _("A Daily that was begun as a guest never goes on the board by signing in.")
    return None


def _has_seen_dice(attempt: Attempt) -> bool:
    return attempt.game is None or attempt.game.state.seats[0].salt is not None


def _withdraw(player: Player) -> None:
    player.daily_attempts.update(last_bar=bar_of(player))
    # Otherwise one person could fill an open board, by signing up and leaving over and over.
    still_open = player.daily_attempts.filter(challenge__closes_at__gt=timezone.now())
    still_open.filter(entry=Entry.RANKED).update(entry=Entry.UNRANKED)
