"""Quick match: pairing two people who take the same sheet, or one with whom the other picked."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.blocks import kept_apart
from accounts.models import Player
from games import limits, waiting
from games.models import Game, Mode, Pace, Ticket
from games.selectors import short_clock_game
from games.services import arrivals, creation, play, schedule
from notices.services import inbox
from yatzy.rules import RULES, Rules

OFFER_BOT_AFTER = timedelta(seconds=15)


def enter(
    *, player: Player, rules: Rules, also: Sequence[str] = (), stays: bool = False
) -> Game | None:
    """Look for a game of these rules, or else of a sheet in `also`.

    A player who is in a short-clock game gets that one.
    """
    with transaction.atomic():
        ticket, _ = Ticket.objects.select_for_update().get_or_create(
            player=player, defaults={"rules_key": rules.key}
        )
        if running := short_clock_game(player.pk):
            return running
        limits.require_room_for_table(player)
        ticket.rules_key, ticket.game, ticket.stays = rules.key, None, stays
        ticket.other_sheets = [key for key in RULES if key in also and key != rules.key]
        ticket.created_at = ticket.seen_at = timezone.now()
        ticket.save()
        inbox.changed_for_everyone()
    # Only after the commit, so that of two who enter together at least one sees the other.
    return _pair(ticket)


def keep_looking(player: Player, *, is_attended: bool = True) -> Ticket | None:
    """The player's ticket, with its game if there is a match by now. None if not in the queue."""
    ticket = Ticket.objects.filter(player=player).first()
    if ticket is None or waiting.has_lapsed(ticket):
        return None
    if ticket.game_id:
        return ticket if waiting.running_match(ticket) else None
    # A page that reloads itself would otherwise keep a place for ever.
    if is_attended or not ticket.stays:
        was_away, ticket.seen_at = waiting.is_away(ticket), timezone.now()
        Ticket.objects.filter(pk=ticket.pk, game=None).update(seen_at=ticket.seen_at)
        if was_away:
            inbox.changed_for_everyone()
    ticket.game = short_clock_game(player.pk) or _pair(ticket)
    return ticket


def step_away(player: Player) -> None:
    """A page was closed. The ticket stays, because another tab may still be looking."""
    just_gone = timezone.now() - waiting.STILL_LOOKING
    here = Ticket.objects.filter(player=player, game=None, seen_at__gt=just_gone)
    if here.update(seen_at=just_gone):
        inbox.changed_for_everyone()


@transaction.atomic
def cancel(player: Player) -> Game | None:
    """Returns the match if it was made just before."""
    ticket = Ticket.objects.select_for_update().filter(player=player).first()
    running = waiting.running_match(ticket) if ticket else None
    if ticket and not running:
        ticket.delete()
        inbox.changed_for_everyone()
    return running


@transaction.atomic
def leave(player: Player) -> None:
    """From another page. A match that they have yet to come to is called off."""
    if match := cancel(player):
        with play.locked(match.pk) as game:
            if arrivals.is_awaited(game, player):
                arrivals.call_off(game)
                Ticket.objects.filter(player=player).delete()


@transaction.atomic
def join(*, player: Player, ticket_id: int, rules: Rules) -> Game | None:
    """Play with someone who waits. None if they no longer do, or not for these rules.

    A player who is in a short-clock game gets that one.
    """
    ids = [ticket_id, *Ticket.objects.filter(player=player).values_list("pk", flat=True)]
    list(Ticket.objects.filter(pk__in=ids).select_for_update().order_by("pk").values("pk"))
    rival = waiting.rivals_of(player).filter(pk=ticket_id).first()
    schedule.lock_players([player.pk, rival.player_id if rival else None])
    if running := short_clock_game(player.pk):
        return running
    if rival is None or rules.key not in rival.sheets or not _is_free_for(rival, player.pk):
        return None
    limits.require_room_for_table(player)
    return _match([rival.player, player], rules, ids)


def _pair(own: Ticket) -> Game | None:
    # Most looks find nobody, and those need no lock.
    rivals = [other.pk for other in waiting.rivals_of(own.player) if _shared_sheet(other, own)]
    return _pair_among(own.pk, rivals) if rivals else None


@transaction.atomic
def _pair_among(own_id: int, rival_ids: list[int]) -> Game | None:
    # Everyone locks in the same order, so nobody deadlocks.
    locked = waiting.queue().filter(pk__in=[own_id, *rival_ids]).select_for_update().order_by("pk")
    queue = {ticket.pk: ticket for ticket in locked}
    own = queue.pop(own_id, None)
    if own is None or not queue:
        return None
    # A rematch or a friends' table may have begun for any of them since they entered.
    schedule.lock_players(ticket.player_id for ticket in [own, *queue.values()])
    if short_clock_game(own.player_id):
        return None
    for rival in sorted(queue.values(), key=waiting.turn_in_queue):
        if (key := _shared_sheet(rival, own)) and _is_free_for(rival, own.player_id):
            return _match([rival.player, own.player], RULES[key], [rival.pk, own.pk])
    return None


def _is_free_for(rival: Ticket, player_id: int) -> bool:
    """Ask under both players' locks, since a game or a block may have come a moment ago."""
    return not (short_clock_game(rival.player_id) or kept_apart(player_id, [rival.player_id]))


def _shared_sheet(*tickets: Ticket) -> str | None:
    """The first choice of whoever has waited longer, then the other's, then any that both take."""
    first, second = sorted(tickets, key=lambda ticket: (ticket.created_at, ticket.pk))
    wishes = [first.rules_key, second.rules_key, *first.other_sheets]
    return next((key for key in wishes if key in first.sheets and key in second.sheets), None)


def _match(players: list[Player], rules: Rules, ticket_ids: list[int]) -> Game:
    seats = [creation.person(player) for player in players]
    game = creation.create_game(rules=rules, mode=Mode.QUICK, seats=seats, pace=Pace.FAST)
    Ticket.objects.filter(pk__in=ticket_ids).update(game=game)
    inbox.changed_for_everyone()
    return game
