"""Quick match: pairing two people who want the same sheet."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import limits
from games.models import Game, Mode, Pace, Ticket
from games.selectors import short_clock_game
from games.services import creation, schedule
from yatzy.rules import RULES, Rules

STILL_LOOKING = timedelta(seconds=3)
"""A ticket whose page has been silent for longer is not matched."""
OFFER_BOT_AFTER = timedelta(seconds=15)


def enter(*, player: Player, rules: Rules) -> Game | None:
    """Look for a game of these rules. A player who is in a short-clock game gets that one."""
    with transaction.atomic():
        ticket, _ = Ticket.objects.select_for_update().get_or_create(
            player=player, defaults={"rules_key": rules.key}
        )
        if running := short_clock_game(player.pk):
            return running
        limits.require_room_for_table(player)
        ticket.rules_key, ticket.game = rules.key, None
        ticket.created_at = ticket.seen_at = timezone.now()
        ticket.save()
    # Only after the commit, so that of two who enter together at least one sees the other.
    return _pair(ticket)


def keep_looking(player: Player) -> Ticket | None:
    """The player's ticket, with its game if there is a match by now. None if not in the queue."""
    Ticket.objects.filter(player=player, game=None).update(seen_at=timezone.now())
    ticket = Ticket.objects.filter(player=player).first()
    if ticket is None or (ticket.game_id and not _running_match(ticket)):
        return None
    ticket.game = ticket.game or short_clock_game(player.pk) or _pair(ticket)
    return ticket


def step_away(player: Player) -> None:
    """A page was closed. The ticket stays, because another tab may still be looking."""
    Ticket.objects.filter(player=player, game=None).update(seen_at=timezone.now() - STILL_LOOKING)


@transaction.atomic
def cancel(player: Player) -> Game | None:
    """Returns the match if it was made just before."""
    ticket = Ticket.objects.select_for_update().filter(player=player).first()
    running = _running_match(ticket) if ticket else None
    if ticket and not running:
        ticket.delete()
    return running


@transaction.atomic
def _pair(own: Ticket) -> Game | None:
    looking = Ticket.objects.filter(
        rules_key=own.rules_key, game=None, seen_at__gt=timezone.now() - STILL_LOOKING
    )
    # Everyone locks in the same order, so nobody deadlocks.
    queue = list(looking.select_for_update().order_by("pk"))
    others = [ticket for ticket in queue if ticket != own]
    if own not in queue or not others:
        return None
    # A rematch or a friends' table may have begun for any of them since they entered.
    schedule.lock_players(ticket.player_id for ticket in queue)
    others.sort(key=lambda ticket: ticket.created_at)
    rival = next((ticket for ticket in others if not short_clock_game(ticket.player_id)), None)
    if rival is None or short_clock_game(own.player_id):
        return None
    pair = [rival, own]
    seats = [creation.person(ticket.player) for ticket in pair]
    rules = RULES[own.rules_key]
    game = creation.create_game(rules=rules, mode=Mode.QUICK, seats=seats, pace=Pace.FAST)
    Ticket.objects.filter(pk__in=[ticket.pk for ticket in pair]).update(game=game)
    return game


def _running_match(ticket: Ticket) -> Game | None:
    game = ticket.game
    if game is None or game.is_over:
        return None
    own = [game.state.seats[index] for index in game.seats_of(ticket.player)]
    return game if own and not own[0].forfeit else None
