"""What becomes of attempts when a guest signs up or in, and when a player leaves."""

from accounts.models import Player
from rounds.models import Attempt, PlaysAs
from rounds.services import abandon
from rulings.selectors import bar_of


def update(player: Player, former_name: str) -> None:
    """A new member's attempts join the boards that are not yet final."""
    if player.user_id:
        as_guest = player.attempts.filter(plays_as=PlaysAs.GUEST)
        as_guest.in_open_rounds().update(plays_as=PlaysAs.RANKED)
        as_guest.update(plays_as=PlaysAs.UNRANKED)


def leave(player: Player, heir: Player | None) -> None:
    if heir:
        for attempt in player.attempts.select_related("game"):
            _hand_over(attempt, heir)
        return
    player.attempts.update(last_bar=bar_of(player))
    # Otherwise one person could fill an open board, by signing up and leaving over and over.
    ranked = player.attempts.in_open_rounds().filter(plays_as=PlaysAs.RANKED)
    ranked.update(plays_as=PlaysAs.UNRANKED)


def _hand_over(attempt: Attempt, member: Player) -> None:
    """Never onto the board: anyone can play as a guest again and again, and bring the best.

    The member is locked, and so can't start an attempt between the look and the write.
    """
    has_seen_dice = attempt.game is None or attempt.game.state.seats[0].salt is not None
    is_spare = not has_seen_dice or member.attempts.own().filter(round=attempt.round_id).exists()
    if is_spare and attempt.game_id:
        abandon(attempt.game_id)
    attempt.player, attempt.plays_as = member, PlaysAs.SPARE if is_spare else PlaysAs.UNRANKED
    attempt.save(update_fields=["player", "plays_as"])
