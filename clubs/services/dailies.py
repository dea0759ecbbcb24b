"""Which attempts at the Daily count in which clubs."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from clubs.models import DailyEntry, Stay
from daily.models import Attempt
from games.models import Game, Mode
from leaderboards.seasons import Season, Span
from rounds.models import PlaysAs

FIRST_HAND = Q(plays_as__in=[PlaysAs.RANKED, PlaysAs.GUEST])
"""Not brought from another browser, where anyone can play again and again and keep the best."""


def enter(stays: Iterable[Stay], attempts: QuerySet[Attempt]) -> None:
    """A day that has its attempt keeps it."""
    played = list(attempts.values_list("pk", "round__challenge__date"))
    entries = (DailyEntry(stay=s, attempt_id=pk, day=day) for s in stays for pk, day in played)
    DailyEntry.objects.bulk_create(entries, ignore_conflicts=True)


def bring_along(stay: Stay) -> None:
    """A newcomer's Dailies of this week and this month."""
    since = min(Season.current(span).first for span in Span)
    attempts = Attempt.objects.of(stay.player).filter(FIRST_HAND)
    enter([stay], attempts.filter(round__challenge__date__gte=since))


def note_ending(game: Game) -> None:
    if game.mode != Mode.DAILY or game.seating[0].player_id is None:
        return
    if stays := list(Stay.objects.present().filter(player=game.seating[0].player_id)):
        enter(stays, Attempt.objects.at_days().filter(FIRST_HAND, game=game))
