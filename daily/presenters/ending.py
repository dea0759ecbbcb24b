"""What stands under the result at the table: one line, and the way to the day's page."""

from django.utils.translation import gettext as _

from core.jinja import render
from daily import standings
from daily.models import Attempt, Challenge, Entry
from games.models import Game, Mode, Status
from games.presenters.table import Addition
from rulings.selectors import void_of


def addition(game: Game, seats: tuple[int, ...]) -> Addition | None:
    if not (game.has_shared_dice and game.is_over):
        return None
    challenge = Challenge.objects.filter(secret=game.secret).first()
    if challenge is None:
        return None
    line = _line(game, challenge) if seats else ""
    is_own_result = bool(seats) and game.mode == Mode.DAILY and game.status == Status.FINISHED
    context = {"challenge": challenge, "line": line, "is_own_result": is_own_result}
    return Addition(ending=render("daily/ending.jinja", **context), spoken=line)


def _line(game: Game, challenge: Challenge) -> str:
    attempt = Attempt.objects.filter(game=game).first()
    if attempt and attempt.entry == Entry.SPARE:
        return _("This was not your attempt of the day, so it doesn’t count.")
    if void_of(game.id):
        return ""
    if game.status != Status.FINISHED:
        return ""
    # In a replay, the player's own attempt of that day is no rival.
    seat = game.seating[0]
    own = attempt or standings.attempt_of(seat.player, challenge)
    standing = standings.standing_of(challenge, seat.total or 0, own=own)
    if attempt is None or not attempt.is_on_board:
        line = _("That would be number %(rank)d of %(count)d on the board.")
    elif challenge.is_closed:
        line = _("You were number %(rank)d of %(count)d.")
    else:
        line = _("You are number %(rank)d of %(count)d so far.")
    return line % {"rank": standing.rank, "count": standing.out_of}
