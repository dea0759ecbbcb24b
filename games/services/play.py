"""A move from lock to push: what a seated player may do, and how any change is stored."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import Player
from core import hooks, push
from core.refusals import NeedsConfirmation, NotAllowed, Refusal, Stale, in_words
from core.sheets import box_name
from core.statements import Lookup, Writer
from games import limits, live, models
from games.inbox import announce
from games.models import Game, Pace, Seat, Status
from games.outcomes import a_person_threw
from games.presenters.table import render_table
from games.selectors import bot_waits_for_take_back, running_clock
from games.services import schedule
from notices.services import inbox
from yatzy.dice import dice_from
from yatzy.errors import IllegalMove, NotYourTurn
from yatzy.moves import Forfeit, Move, Reclaim, Roll, Score, TakeBack, play
from yatzy.record import write_entry

logger = logging.getLogger(__name__)

_FIXED = ("id", "setup", "rules_key", "mode", "round", "secret", "seat_count", "pace", "created_at")
_LOCKED_GAME = Lookup(Game, "id", lock=True)
_CHANGES = Writer(Game, *(field.name for field in Game._meta.fields if field.name not in _FIXED))
_MOVES = Writer(models.Move, "game", "number", "entry", "made_at")


def require_seat(game: Game, player: Player | None) -> Player:
    if player is None or not game.seats_of(player):
        raise NotAllowed(_("You have no seat at this table, but you are welcome to watch."))
    return player


def require_version(game: Game, version: int) -> None:
    if version != game.version:
        raise Stale(_("The game had moved on, so nothing was changed. Here it is as it stands."))


def roll(*, game: Game, player: Player, keep: tuple[int, ...], salt: str) -> None:
    apply_move(game, Roll(own_turn(game, player), keep, salt))


def score(*, game: Game, player: Player, box: str, confirmed: bool) -> None:
    seat, position = own_turn(game, player), game.state.position
    points = position.sheet.options(position.dice).get(box) if position.dice else None
    if not confirmed and points is not None and (points == 0 or player.ask_before_every_box):
        question = _("Write %(points)d in %(box)s? Tap it again to confirm.")
        name = box_name(game.rules.box(box))
        raise NeedsConfirmation(question % {"points": points, "box": name}, box)
    apply_move(game, Score(seat, box))


def take_back(*, game: Game, player: Player) -> None:
    _require_playing(game)
    limits.require_room_for_take_back(game)
    seats, last = game.seats_of(player), game.state.last_score
    apply_move(game, TakeBack(last.turn.seat if last and last.turn.seat in seats else seats[0]))


def wave_bot_on(game: Game) -> None:
    """The bot throws at once. If it has thrown already, there is nothing to do."""
    if bot_waits_for_take_back(game):
        apply_move(game, Roll(game.state.turn.seat))


def give_up(*, game: Game, player: Player) -> None:
    """Alone or around one device this ends the game. Online, a bot plays on in the seat."""
    _require_playing(game)
    for index in game.seats_of(player):
        seat = game.seating[index]
        if not seat.is_open:
            continue
        seat.is_open = False
        seat.save(update_fields=["is_open"])
        if game.state.seats[index].forfeit:
            save_change(game)
        else:
            apply_move(game, Forfeit(index))


def reclaim(*, game: Game, player: Player) -> None:
    _require_playing(game)
    seat = game.seats_of(player)[0]
    if not game.may_reclaim(seat):
        raise Refusal(_("A seat can be taken again only among friends, after running out of time."))
    if game.has_short_clock:
        schedule.lock_players([player.pk])
        _require_no_other_clock(player)
    apply_move(game, Reclaim(seat))


def own_turn(game: Game, player: Player) -> int:
    """The seat in which the player may move now, or a refusal."""
    _require_playing(game)
    state = game.state
    if state.turn.seat not in game.seats_of(player):
        raise NotAllowed(_("It is not your turn."))
    if state.stand_in_to_move:
        raise NotAllowed(_("Hops is playing this turn for you."))
    if game.rated and state.turn.seat in game.awaited:
        # Or a player could try a rated match with no clock, and call it off when behind.
        _require_no_other_clock(player)
    return state.turn.seat


def _require_no_other_clock(player: Player) -> None:
    if running_clock(player.pk):
        raise Refusal(_("You are in another game with a clock. Finish that one first."))


def _require_playing(game: Game) -> None:
    if game.status == Status.WAITING:
        raise Refusal(_("This game hasn’t started yet."))
    if game.is_over:
        raise Refusal(_("This game is over."))
    if game.closes_at and timezone.now() >= game.closes_at:
        raise Refusal(_("The time for this game has run out."))


def apply_move(game: Game, move: Move) -> None:
    """The one way that a move is made: a person's, a bot's or the clock's. `game` is locked."""
    before, was_awaiting = game.state, bool(game.awaited)
    try:
        after = play(before, move, dice_from(bytes.fromhex(game.secret)))
    except NotYourTurn as error:
        raise NotAllowed(in_words(error)) from error
    except IllegalMove as error:
        raise Refusal(in_words(error)) from error

    game.state = after
    game.last_entry = write_entry(before, move, after)
    _MOVES.insert(models.Move(game_id=game.id, number=game.version + 1, entry=game.last_entry))
    if after.is_over:
        end(game, Status.FINISHED if after.is_finished else Status.ABANDONED)
    else:
        schedule.note_move(game, move)
        schedule.set_due_time(game, after=move)
        is_news = game.setup.is_online and (was_awaiting or not isinstance(move, Roll))
        save_change(game, is_news=is_news)


@contextmanager
def locked(game_id: str) -> Iterator[Game]:
    """Raises `Game.DoesNotExist` for an unknown id."""
    with transaction.atomic():
        game = _LOCKED_GAME.first(game_id)
        if game is None:
            raise Game.DoesNotExist
        yield game


def save_change(game: Game, *, is_news: bool = True) -> None:
    """Store a locked game under its next version. News may change its players' inboxes."""
    game.version += 1
    game.changed_at = timezone.now()
    _CHANGES.update(game)
    transaction.on_commit(partial(_push, game))
    schedule.queue_if_near(game)
    if game.pace == Pace.DAYS and game.last_entry is None:
        inbox.changed_for_everyone()  # It may be an open offer, or just have been one.
    if is_news:
        announce(game)


def _push(game: Game) -> None:
    """It carries the players' own tables, so that their sockets need neither read nor render."""
    event: dict[str, Any] = {"type": "table.changed", "version": game.version}
    try:
        # Before play is under way, a socket has more to do than pass a table on.
        if game.started_at and not game.awaited and (readers := live.readers(game.id)):
            game.pushed_tables = dict(_players_tables(game, readers))
            players = [seat.player_id for seat in game.seating]
            event |= {"players": players, "tables": game.pushed_tables}
    except Exception:  # The change is stored, and what else follows its commit must still happen.
        logger.exception("The push for game %s carries no tables", game.id)
    push.send(Game.group(game.id), event)


def _players_tables(game: Game, readers: live.Readers) -> Iterator[tuple[str, str]]:
    for seats, language in readers.items():
        if seats[-1] < len(game.seating):
            is_active = language == translation.get_language()
            with nullcontext() if is_active else translation.override(language):
                yield live.table_key(seats, language), render_table(game, seats)


def end(game: Game, status: Status) -> None:
    """The one way that a game ends."""
    game.status, game.finished_at = status, timezone.now()
    game.due_at = game.remind_at = None
    game.awaited = []
    state = game.state
    for seat, played, place in zip(game.seating, state.seats, state.places, strict=True):
        seat.total, seat.place, seat.is_open = played.sheet.total, place, False
    Seat.objects.bulk_update(game.seating, ["total", "place", "is_open"])
    if game.rated:
        game.rated = a_person_threw(game.moves.values_list("entry", flat=True))
    save_change(game)
    for follow in hooks.game_settled:
        follow(game)
