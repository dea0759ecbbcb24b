"""The clock of an online game, and the time in which a box can be taken back from a bot."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import ngettext

from games.models import TIME_ALLOWED, Game, Status
from games.selectors import bot_waits_for_take_back
from games.services.schedule import take_back_pause


def time_left(game: Game) -> timedelta | None:
    """None when no time is running for a person."""
    if game.status != Status.PLAYING or game.due_at is None or game.awaited:
        return None
    if game.state.bot_to_move and not bot_waits_for_take_back(game):
        return None
    return max(game.due_at - timezone.now(), timedelta(0))


def milliseconds_left(game: Game) -> int | None:
    """A span and not a time of day, so that a phone with a wrong clock still counts right."""
    left = time_left(game)
    return None if left is None else left // timedelta(milliseconds=1)


def milliseconds_in_all(game: Game) -> float:
    whole = TIME_ALLOWED[game.pace] if game.pace else take_back_pause()
    return whole / timedelta(milliseconds=1)


def awaited_key(game: Game) -> str:
    """Tells apart the tables of one version. Empty once the clock runs."""
    return "".join(map(str, game.awaited))


def time_left_in_words(game: Game) -> str:
    left = time_left(game) if game.pace else None
    return "" if left is None else span_in_words(left)


def span_in_words(left: timedelta) -> str:
    seconds = max(int(left.total_seconds()), 0)
    if (count := round(seconds / 86400)) >= 2:
        words = ngettext("%(count)d day left", "%(count)d days left", count)
    elif count := seconds // 3600:
        words = ngettext("%(count)d hour left", "%(count)d hours left", count)
    elif count := seconds // 60:
        words = ngettext("%(count)d minute left", "%(count)d minutes left", count)
    else:
        count = seconds
        words = ngettext("%(count)d second left", "%(count)d seconds left", count)
    return words % {"count": count}
