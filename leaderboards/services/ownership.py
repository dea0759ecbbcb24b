"""What becomes of a player's figures when they merge or go."""

from accounts.models import Player
from leaderboards.models import Encounter
from leaderboards.services import ratings, standings, tallies
from leaderboards.services.lock import sole_writer


@sole_writer()
def merge(*, guest: Player, member: Player) -> None:
    """Where both sat at one table, the member keeps only their own seat's result."""
    shared = list(guest.seats.filter(game__seats__player=member).values_list("game", flat=True))
    guest.results.exclude(game__in=shared).update(player=member)
    guest.encounters.exclude(game__in=shared).update(player=member)
    Encounter.objects.filter(opponent=guest).exclude(game__in=shared).update(opponent=member)
    tallies.refresh(member.pk)


@sole_writer()
def withdraw(player: Player) -> None:
    """Before a player is deleted. Their own rows then go with them."""
    ratings.freeze(player)
    standings.remove(player.standings.all())
