"""A friends' table before play starts. Every game passed here must be locked."""

from django.utils.translation import gettext as _

from accounts.models import Player
from core.refusals import NotAllowed, Refusal
from games import limits
from games.models import HOST_SEAT, Game, Seat, Status
from games.services import creation, play, schedule


def require_free_seat(game: Game) -> None:
    if game.is_over:
        raise Refusal(_("This table has closed."))
    if game.status != Status.WAITING:
        raise Refusal(_("Every seat is taken, but you are welcome to watch."))


def join(*, game: Game, player: Player) -> None:
    """Joining again changes nothing."""
    if game.seats_of(player):
        return
    require_free_seat(game)
    limits.require_room_for_table(player)
    _seat(game, [creation.person(player)], by=player)


def start_with_bots(*, game: Game, player: Player, level: str) -> None:
    if HOST_SEAT not in game.seats_of(player):
        raise NotAllowed(_("Only the host can start the game."))
    if game.status != Status.WAITING:
        raise Refusal(_("This game has already started."))
    _seat(game, creation.bots(game.seat_count - len(game.seating), level), by=player)


def leave(*, game: Game, player: Player) -> None:
    """When the host leaves, the table closes."""
    [index] = game.seats_of(player)
    if index == HOST_SEAT:
        play.end(game, Status.ABANDONED)
        return
    game.seating.pop(index).delete()
    for seat in game.seating[index:]:
        seat.index -= 1
        seat.save(update_fields=["index"])
    play.save_change(game)


def _seat(game: Game, seats: list[Seat], *, by: Player) -> None:
    creation.add_seats(game, seats)
    Seat.objects.bulk_create(seats)
    if len(game.seating) == game.seat_count:
        creation.begin_play(game)
        schedule.arrive(game, game.seats_of(by)[0])
    play.save_change(game)
