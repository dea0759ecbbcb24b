"""The same game again."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocks import kept_apart
from accounts.models import Player
from core.refusals import NotAllowed, Refusal, Stale
from games import limits, live
from games.models import TIME_ALLOWED, Game, Pace, Seat
from games.selectors import short_clock_game
from games.services import creation, play, schedule
from yatzy.setup import Company

ASKING_LASTS = timedelta(seconds=20)


def ask(*, game: Game, player: Player) -> Game | None:
    """Returns the new game once everyone has asked for it. `game` must be locked."""
    if not game.may_play_again:
        raise Refusal(_("This game can’t be played again."))
    if not game.setup.is_online:
        limits.require_room_for_game(player)
        return _copy(game)
    if game.rematch:
        return game.rematch

    seat = game.seating[game.seats_of(player)[0]]
    if seat.wants_rematch:
        return None
    people = [other.player_id for other in game.seating]
    schedule.lock_players(people)
    if any(kept_apart(one, people) for one in people[:-1]):
        raise NotAllowed(_("This game can’t be played again."))
    if game.setup.company is Company.STRANGERS:
        _forget_those_who_play_elsewhere(game, player)
    limits.require_room_for_table(player)
    _forget_those_who_left(game)
    seat.wants_rematch = True
    if all(seat.bot or seat.wants_rematch for seat in game.seating):
        game.rematch = _copy(game)
    for other in game.seating:
        is_asked = other.player_id and not other.wants_rematch
        other.rematch_offer_ends = timezone.now() + _offer_lasts(game) if is_asked else None
        other.declined_rematch = False
    _save(game)
    return game.rematch


def withdraw(*, game: Game, player: Player) -> None:
    """`game` must be locked. With no request to withdraw, nothing changes."""
    if game.rematch_id:
        raise Stale(_("The rematch has already begun."))
    seat = game.seating[game.seats_of(player)[0]]
    if seat.wants_rematch:
        seat.wants_rematch = False
        seat.save(update_fields=["wants_rematch"])
        play.save_change(game)


def decline(*, game: Game, player: Player) -> None:
    """A rematch takes everyone, so nobody is left waiting. `game` must be locked."""
    seat = game.seating[game.seats_of(player)[0]]
    if game.rematch_id or seat.rematch_offer_ends is None:
        return
    for each in game.seating:
        each.wants_rematch, each.rematch_offer_ends = False, None
    seat.declined_rematch = True
    _save(game)


def _save(game: Game) -> None:
    fields = ["wants_rematch", "declined_rematch", "rematch_offer_ends"]
    Seat.objects.bulk_update(game.seating, fields)
    play.save_change(game)


def _offer_lasts(game: Game) -> timedelta:
    """As long as a table of this kind waits for its players."""
    if game.has_short_clock:
        return schedule.WAIT_FOR[game.setup.company]
    return TIME_ALLOWED[Pace.DAYS]


def _forget_those_who_play_elsewhere(game: Game, asking: Player) -> None:
    """Friends can wait for each other's games to end, but a quick match is for now."""
    if short_clock_game(asking.pk):
        raise Refusal(_("You are in another game with a clock. Finish that one first."))
    for seat in game.seating:
        seat.wants_rematch = seat.wants_rematch and not short_clock_game(seat.player_id)


def _forget_those_who_left(game: Game) -> None:
    """Nobody should be left waiting for someone who asked long ago and has gone."""
    if not game.has_short_clock or timezone.now() - game.changed_at < ASKING_LASTS:
        return
    present = live.status(game.id)["present"]
    for seat in game.seating:
        seat.wants_rematch &= seat.index in present


def _copy(game: Game) -> Game:
    copied = ("player_id", "name", "creature", "colour", "bot")
    seats = [Seat(**{field: getattr(seat, field) for field in copied}) for seat in game.seating]
    return creation.create_game(
        rules=game.rules, mode=game.mode, setup=game.setup, seats=seats, pace=game.pace
    )
