"""What stands under the result at the table: one line, and the way to the day's page."""

from django.utils.translation import gettext as _

from core.jinja import render
from daily.models import Attempt, Challenge
from daily.presenters.terms import medal_won
from daily.selectors import attempt_of, opened_days
from games.models import Game, Status
from games.presenters.table import Addition
from rounds.models import PlaysAs
from rounds.selectors import placing_of
from rulings.selectors import void_of


def addition(game: Game, seats: tuple[int, ...]) -> Addition | None:
    if not (game.round_id and game.is_over):
        return None
    challenge = opened_days().filter(round=game.round_id).first()
    if challenge is None:
        return None
    attempt = Attempt.objects.filter(game=game).first() if seats else None
    line = _line(game, challenge, attempt) if seats else ""
    is_own_result = attempt is not None and attempt.is_finished
    if attempt and challenge.gold and (medal := attempt.medal):
        line = f"{medal_won(medal)} {line}"
    context = {"challenge": challenge, "line": line, "is_own_result": is_own_result}
    return Addition(ending=render("daily/ending.jinja", **context), spoken=line)


def _line(game: Game, challenge: Challenge, attempt: Attempt | None) -> str:
    if attempt and attempt.plays_as == PlaysAs.SPARE:
        return _("This was not your attempt of the day, so it doesn’t count.")
    if game.status != Status.FINISHED or void_of(game.id):
        return ""
    # In a replay, the player's own attempt of that day is no rival.
    seat = game.seating[0]
    own = attempt or attempt_of(seat.player, challenge.date)
    placing = placing_of(challenge.opened_round, seat.total or 0, own=own)
    if attempt is None or not attempt.is_on_board:
        line = _("That would be number %(rank)d of %(count)d on the board.")
    elif challenge.is_closed:
        line = _("You were number %(rank)d of %(count)d.")
    else:
        line = _("You are number %(rank)d of %(count)d so far.")
    return line % {"rank": placing.rank, "count": placing.out_of}
