"""What a new block undoes at the tables. A game that is under way goes on."""

from contextlib import suppress

from django.db.models import Q

from accounts.models import Player
from games.models import HOST_SEAT, Answer, Game, Hold, Seat, Status
from games.services import lobby, play, rematch


def part(*, blocker: Player, blocked: Player) -> None:
    """Call once the block is committed. Each table is changed in a transaction of its own."""
    shared = Game.objects.filter(_involves(blocker), _involves(blocked))
    asked = Seat.objects.filter(player__in=[blocker, blocked], wants_rematch=True)
    unsettled = Q(status=Status.WAITING) | Q(pk__in=asked.values("game"), rematch=None)
    for game_id in list(shared.filter(unsettled).values_list("pk", flat=True)):
        with suppress(Game.DoesNotExist), play.locked(game_id) as game:
            if game.status == Status.WAITING:
                _part_at(game, blocker, blocked)
            elif not game.rematch_id:
                for player in (blocker, blocked):
                    if game.seats_of(player):
                        rematch.withdraw(game=game, player=player)


def _involves(player: Player) -> Q:
    held = Hold.objects.filter(player=player, answer=Answer.NONE_YET)
    return Q(pk__in=player.seats.values("game")) | Q(pk__in=held.values("game"))


def _part_at(game: Game, blocker: Player, blocked: Player) -> None:
    """A host keeps their table. From anyone else's, the blocker walks away."""
    if not all(game.seats_of(one) or game.hold_for(one) in game.held for one in (blocker, blocked)):
        return
    if HOST_SEAT in game.seats_of(blocker):
        leaver, answer = blocked, Answer.WITHDRAWN
    else:
        leaver, answer = blocker, Answer.DECLINED
    if hold := game.hold_for(leaver):
        lobby.remove_seat(game, hold, answer)
    else:
        lobby.leave(game=game, player=leaver)
