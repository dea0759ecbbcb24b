"""What games a guest has, for the purge and for the offer to bring them to an account."""

from django.db.models import Count, Exists, OuterRef, Q
from django.utils.translation import gettext, ngettext

from accounts.models import Player
from games.models import ONLINE_MODES, Move, Seat, Status


def has_games_to_keep() -> Exists:
    """A finished game, one that is under way, or a place at an online table."""
    begun = Exists(Move.objects.filter(game=OuterRef("game")))
    to_come_back_to = Q(is_open=True) & (Q(game__mode__in=ONLINE_MODES) | begun)
    seats = Seat.objects.filter(player=OuterRef("pk"))
    return Exists(seats.filter(Q(game__status=Status.FINISHED) | to_come_back_to))


def describe_games(guest: Player) -> list[str]:
    counts = guest.seats.aggregate(
        running=Count("game", distinct=True, filter=Q(is_open=True)),
        past=Count("game", distinct=True, filter=Q(is_open=False)),
    )
    running, past = counts["running"], counts["past"]
    phrases = [
        (running, ngettext("%(count)d game in progress", "%(count)d games in progress", running)),
        (past, ngettext("%(count)d past game", "%(count)d past games", past)),
    ]
    return [phrase % {"count": count} for count, phrase in phrases if count]


def warn_of_shared_tables(guest: Player, member: Player) -> str | None:
    shared = guest.seats.filter(game__in=member.seats.values("game"))
    if shared.filter(game__status=Status.PLAYING).exists():
        return gettext(
            "You are playing against this guest right now. If you take the games, you keep your own"
            " seat there and a bot takes the guest’s."
        )
    if shared.exists():
        return gettext("Where you and this guest sat at one table, you keep only your own seat.")
    return None
