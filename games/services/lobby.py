"""A friends' table before play starts. Every game passed here must be locked."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocks import kept_apart
from accounts.models import Player
from core.refusals import NotAllowed, Refusal
from games import limits
from games.models import HOST_SEAT, Answer, Game, Hold, Seat, Status
from games.presenters.challenge import why_it_closed
from games.presenters.viewpoint import Viewpoint
from games.services import creation, play, schedule
from notices.services import inbox

_FEWEST_SEATS = 2


def require_seat_for(game: Game, player: Player | None) -> None:
    """One that is held for them, or a free one. A block is not told from a table that is full."""
    no_seat = NotAllowed(_("There is no seat for you at this table, but you are welcome to watch."))
    hold = game.hold_for(player)
    if game.is_over:
        reason = why_it_closed(Viewpoint(game, (), hold=hold)) or _("This table has closed.")
        raise NotAllowed(reason) if game.challenged else Refusal(reason)
    if game.status != Status.WAITING:
        full = Refusal(_("Every seat is taken, but you are welcome to watch."))
        raise no_seat if game.challenged else full
    company = [seat.player_id for seat in game.seating]
    if hold not in game.held:
        if not game.free_seats:
            raise no_seat
        company += [other.player_id for other in game.held]
    if player and kept_apart(player.pk, company):
        raise no_seat


def join(*, game: Game, player: Player) -> None:
    """It also accepts a challenge. Joining again changes nothing."""
    if game.seats_of(player):
        return
    # All at once and in order, since the start of play may need the others' locks.
    schedule.lock_players([player.pk, *(seat.player_id for seat in game.seating)])
    require_seat_for(game, player)
    limits.require_room_for_table(player)
    if hold := game.hold_for(player):
        note_answer(hold, Answer.ACCEPTED)
    # A host may have challenged two who are kept apart. The first to accept gets to play.
    for other in game.held:
        if kept_apart(player.pk, [other.player_id]):
            note_answer(other, Answer.DECLINED)
            _shrink(game)
    _seat(game, [creation.person(player)], by=player)


def start_with_bots(*, game: Game, player: Player, level: str) -> None:
    if HOST_SEAT not in game.seats_of(player):
        raise NotAllowed(_("Only the host can start the game."))
    if game.status != Status.WAITING:
        raise Refusal(_("This game has already started."))
    if game.held:
        raise Refusal(_("A seat is still held. Wait for the answer, or withdraw the challenge."))
    _seat(game, creation.bots(game.free_seats, level), by=player)


def leave(*, game: Game, player: Player) -> None:
    """When the host leaves, the table closes."""
    [index] = game.seats_of(player)
    if index == HOST_SEAT:
        close(game, Answer.WITHDRAWN)
    elif hold := game.hold_for(player):
        remove_seat(game, hold, Answer.DECLINED)
    else:
        _unseat(game, index)
        play.save_change(game)


def close(game: Game, answer: Answer) -> None:
    """`answer` is what becomes of the seats that are still held."""
    for hold in game.held:
        note_answer(hold, answer)
    play.end(game, Status.ABANDONED)


def remove_seat(game: Game, hold: Hold, answer: Answer) -> None:
    """A held seat never comes free: the table goes on without it, or closes if it can't."""
    for index in game.seats_of(hold.player):
        _unseat(game, index)
    note_answer(hold, answer)
    if game.seat_count == _FEWEST_SEATS:
        play.end(game, Status.ABANDONED)
        return
    _shrink(game)
    if len(game.seating) == game.seat_count:
        creation.begin_play(game)
    play.save_change(game)


def note_answer(hold: Hold, answer: Answer) -> None:
    hold.answer, hold.answered_at = answer, timezone.now()
    hold.save(update_fields=["answer", "answered_at"])
    inbox.changed([hold.player_id], hold.game_id)


def _shrink(game: Game) -> None:
    game.seat_count -= 1
    game.save(update_fields=["seat_count"])


def _unseat(game: Game, index: int) -> None:
    leaving = game.seating.pop(index)
    leaving.delete()
    inbox.changed([leaving.player_id], game.id)
    for seat in game.seating[index:]:
        seat.index -= 1
        seat.save(update_fields=["index"])


def _seat(game: Game, seats: list[Seat], *, by: Player) -> None:
    creation.add_seats(game, seats)
    Seat.objects.bulk_create(seats)
    if len(game.seating) == game.seat_count:
        creation.begin_play(game)
        schedule.arrive(game, game.seats_of(by)[0])
    play.save_change(game)
