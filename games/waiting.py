"""Reading who waits for a game: the queue for a quick match, and open offers."""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.blocks import apart_from
from accounts.models import Player
from games.models import SHORT_PACES, Game, OpenOffer, Pace, Seat, Status, Ticket
from games.selectors import short_clock_game

STILL_LOOKING = timedelta(seconds=3)
"""A player whose page has been silent for longer is away."""
STAY_MINUTES = 20
STAY = timedelta(minutes=STAY_MINUTES)
"""How long a ticket that stays is matched while its player is away. No other is."""


def queue() -> QuerySet[Ticket]:
    now = timezone.now()
    in_line = Q(seen_at__gt=now - STILL_LOOKING) | Q(stays=True, seen_at__gt=now - STAY)
    tickets = Ticket.objects.filter(in_line, game=None)
    # A guest who waited as the site was closed can no longer come.
    return tickets.exclude(_is_guest("player")) if settings.MEMBERS_ONLY else tickets


def _is_guest(field: str) -> Exists:
    return Exists(Player.objects.filter(pk=OuterRef(field), user=None))


def is_away(ticket: Ticket) -> bool:
    return ticket.seen_at <= timezone.now() - STILL_LOOKING


def stay_left(ticket: Ticket) -> timedelta:
    return ticket.seen_at + STAY - timezone.now()


def has_lapsed(ticket: Ticket) -> bool:
    return ticket.stays and ticket.game_id is None and stay_left(ticket) <= timedelta(0)


def turn_in_queue(ticket: Ticket) -> tuple[bool, float]:
    """Those who can play at once go before those who must be called."""
    return is_away(ticket), ticket.created_at.timestamp()


def rivals_of(player: Player | None) -> QuerySet[Ticket]:
    if player is None:
        return queue()
    return queue().exclude(player=player).exclude(apart_from(player.pk, "player"))


def free_rivals(player: Player | None, most: int) -> Sequence[Ticket]:
    """Those who could be joined now, first in line first."""
    at_table = Seat.objects.filter(
        player=OuterRef("player"),
        is_open=True,
        game__status=Status.PLAYING,
        game__pace__in=SHORT_PACES,
    )
    tickets = rivals_of(player).select_related("player__user").annotate(at_table=Exists(at_table))
    # Only the game's state says whether a seat was lost to the clock.
    free = (each for each in tickets if not (each.at_table and short_clock_game(each.player_id)))
    return sorted(free, key=turn_in_queue)[:most]


def running_match(ticket: Ticket) -> Game | None:
    game = ticket.game
    if game is None or game.is_over:
        return None
    own = [game.state.seats[index] for index in game.seats_of(ticket.player)]
    return game if own and not own[0].forfeit else None


def open_offers() -> QuerySet[OpenOffer]:
    """By the clock, so that one goes on time whether or not a task has closed its table."""
    offers = OpenOffer.objects.filter(game__status=Status.WAITING, game__due_at__gt=timezone.now())
    guests = Seat.objects.filter(_is_guest("player"), game=OuterRef("game"))
    return offers.exclude(Exists(guests)) if settings.MEMBERS_ONLY else offers


def offers_for(player: Player | None) -> QuerySet[OpenOffer]:
    if player is None:
        return open_offers()
    seats = Seat.objects.filter(game=OuterRef("game"))
    in_the_way = seats.filter(Q(player=player) | apart_from(player.pk, "player"))
    return open_offers().exclude(Exists(in_the_way))


def is_on_offer(game: Game) -> bool:
    may_be = game.status == Status.WAITING and game.pace == Pace.DAYS
    return may_be and open_offers().filter(game=game).exists()
