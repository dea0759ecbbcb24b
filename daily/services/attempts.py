"""Starting an attempt or a past day's game, and noting how an attempt ended."""

from functools import partial
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services import locked_player
from core.background import queue_for_game
from core.refusals import NotAllowed, Refusal
from daily.models import Attempt, Challenge, Entry
from daily.services.turning import turn_the_day
from games.models import Game, Mode, Status
from games.services import creation


def start(*, player: Player) -> Game:
    """The player's one attempt of today, finished or not."""
    today = turn_the_day()
    with transaction.atomic():
        # Locked and read again: the player may be signing up, and the sheet may be changing.
        player = _locked(player)
        challenge = Challenge.objects.select_for_update(no_key=True).get(pk=today.pk)
        attempt = challenge.attempts.own().filter(player=player).first()
        if attempt and attempt.game:
            return attempt.game
        if attempt or challenge.is_closed:
            raise Refusal(_("Today’s Daily is over. The next one opens at midnight."))
        game = _create_game(challenge, player, Mode.DAILY, closes_at=challenge.closes_at)
        entry = Entry.RANKED if player.user_id else Entry.GUEST
        challenge.attempts.create(player=player, game=game, game_key=game.id, entry=entry)
        if not challenge.is_begun:
            challenge.is_begun = True
            challenge.save(update_fields=["is_begun"])
        return game


def require_closed(challenge: Challenge) -> None:
    """A game on an open day's dice would show them."""
    if not challenge.is_closed:
        raise NotAllowed(_("That day can be played unranked once it has closed."))


@transaction.atomic
def start_past_day(*, player: Player, challenge: Challenge) -> Game:
    """An unranked game on a closed day's dice. One that is under way is taken up again."""
    require_closed(challenge)
    player = _locked(player)
    open_games = Game.objects.filter(seats__player=player, seats__is_open=True)
    under_way = open_games.filter(mode=Mode.ARCHIVE, secret=challenge.secret).first()
    return under_way or _create_game(challenge, player, Mode.ARCHIVE)


def _locked(player: Player) -> Player:
    locked = locked_player(player)
    if locked is None:
        raise Refusal(_("You signed in or out a moment ago. Please try again."))
    return locked


def _create_game(challenge: Challenge, player: Player, mode: Mode, **fields: Any) -> Game:
    seats = [creation.person(player)]
    return creation.create_game(
        rules=challenge.rules, mode=mode, seats=seats, secret=challenge.secret, **fields
    )


def note_ending(game: Game) -> None:
    if game.mode != Mode.DAILY:
        return
    total = game.seating[0].total if game.status == Status.FINISHED else None
    # The close holds from its own moment, however much later a task got round to it.
    ended_at = min(filter(None, (game.finished_at, game.closes_at)))
    Attempt.objects.filter(game=game).update(ended_at=ended_at, total=total)
    if total is not None:
        transaction.on_commit(partial(queue_for_game, "daily.assess", game.id))
