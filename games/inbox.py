"""What games put in an inbox: a move to make, and a rematch that is offered."""

from collections.abc import Iterable, Iterator

from django.db.models import CharField, Exists, F, IntegerField, OuterRef, Q, QuerySet
from django.db.models.functions import Cast
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocks import apart_from
from accounts.models import Player
from games.models import Game, Seat, Status
from games.presenters.clock import time_left_in_words
from games.selectors import is_turn_of
from houses.selectors import Shelf
from notices.services import inbox
from notices.sources import Item, PlayerId, Source
from yatzy.game import MAX_SEATS


def announce(game: Game) -> None:
    """Call as a game is stored. It runs no query, since it is part of every turn."""
    needed = [seat.player_id for seat in game.seating if _is_needed(game, seat.index)]
    asked = [seat.player_id for seat in game.seating if seat.rematch_offer_ends]
    inbox.changed((seat.player_id for seat in game.seating), game.pk)
    inbox.notify(needed, YOUR_MOVE.kind, game.pk)
    inbox.notify(asked, REMATCH.kind, game.pk)


def _is_needed(game: Game, seat: int) -> bool:
    return game.setup.is_online and (seat in game.awaited or is_turn_of(game, (seat,)))


def _needed_seats(player: PlayerId) -> QuerySet[Seat]:
    """`_is_needed` in SQL. It reads the snapshot, so that a move need store nothing for it."""
    seats = Seat.objects.filter(player=player, is_open=True, game__status=Status.PLAYING).alias(
        mover=Cast("game__snapshot__turn__seat", IntegerField()),
        # SQLite can't look inside a JSON list, and a seat's number is one digit.
        awaited=Cast("game__awaited", CharField()),
    )
    is_to_move = Q(mover=F("index"), game__snapshot__turn__timed_out=False)
    is_not_forfeited = Q(
        *[
            Q(index=index, **{f"game__snapshot__seats__{index}__forfeit": None})
            for index in range(MAX_SEATS)
        ],
        _connector=Q.OR,
    )
    is_awaited = Q(awaited__contains=Cast("index", CharField()))
    return seats.exclude(game__pace="").filter(is_awaited | is_to_move & is_not_forfeited)


def _describe_moves(player: Player, seats: QuerySet[Seat]) -> Iterator[Item]:
    shelf = Shelf(player)
    for seat in _with_games(seats).order_by("game__due_at"):
        game = seat.game
        if seat.index in game.awaited:
            text, occasion = _("Your game with %(names)s is ready. Come to the table!"), "start"
        else:
            text = _("It’s your move against %(names)s.")
            occasion = str(game.state.mover.sheet.turns_played)
        others = (other for other in game.seating if other.index != seat.index)
        yield Item(
            key=game.pk,
            url=game.get_absolute_url(),
            text=text % {"names": _names(others)},
            detail=" · ".join(filter(None, [shelf.title(game.rules), time_left_in_words(game)])),
            occasion=occasion,
            ends_at=game.due_at,
        )


def _asked_seats(player: PlayerId) -> QuerySet[Seat]:
    table = Seat.objects.filter(game=OuterRef("game"))
    has_gone = Q(player=None, bot="")
    return Seat.objects.filter(
        Exists(table.filter(wants_rematch=True)),
        ~Exists(table.filter(has_gone | apart_from(player, "player"))),
        player=player,
        rematch_offer_ends__gt=timezone.now(),
    )


def _describe_rematches(player: Player, seats: QuerySet[Seat]) -> Iterator[Item]:
    shelf = Shelf(player)
    for seat in _with_games(seats).order_by("rematch_offer_ends"):
        game = seat.game
        keen = _names(other for other in game.seating if other.wants_rematch)
        yield Item(
            key=game.pk,
            url=game.get_absolute_url(),
            text=_("Ready for a rematch: %(names)s.") % {"names": keen},
            detail=f"{shelf.title(game.rules)} · {game.get_pace_display()}",
            ends_at=seat.rematch_offer_ends,
            decline_url=reverse("decline-rematch", args=[game.pk]),
        )


def _with_games(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    return seats.select_related("game").prefetch_related("game__seats")


def _names(seats: Iterable[Seat]) -> str:
    return ", ".join(seat.display_name for seat in seats)


YOUR_MOVE = Source("your_move", "game_id", _needed_seats, _describe_moves)
REMATCH = Source("rematch", "game_id", _asked_seats, _describe_rematches)
