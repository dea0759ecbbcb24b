"""Achievements that no game's sheet shows: in the Daily, for accuracy, in puzzles and in events.

They are read when a profile is shown, so they follow rulings and merges with nothing to rebuild.
"""

from collections.abc import Mapping
from typing import Any

from django.db.models import Exists, OuterRef, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from daily.models import Attempt
from events.selectors import trophies_of
from games.models import Mode
from leaderboards import boards
from leaderboards.achievements import Achievement
from leaderboards.models import Unranked
from leaderboards.recent import reviewed_results
from puzzles.models import Puzzler

SHARP = 95
STREAK = 7
PUZZLES = 50


def honours_of(player: Player) -> list[Achievement]:
    dailies = Attempt.objects.of(player)
    rivals = Attempt.objects.ranked().filter(round=OuterRef("round")).exclude(player=player)
    days_won = dailies.ranked().filter(
        Exists(rivals),
        ~Exists(rivals.filter(total__gt=OuterRef("total"))),
        round__closes_at__lte=timezone.now(),
    )
    event_rounds = player.results.filter(mode=Mode.EVENT, total__isnull=False)
    facts = {
        "daily": Exists(dailies.counted()),
        "streak": Subquery(player.standings.filter(board=boards.LONGEST_STREAKS).values("value")),
        "day_won": Exists(days_won),
        "champion": Exists(player.titles.all()),
        "sharp": Exists(reviewed_results(player.pk).filter(accuracy__gte=SHARP)),
        "solved": Subquery(Puzzler.objects.filter(player=player).values("solved")),
        "event_round": Exists(event_rounds.exclude(unranked=Unranked.VOID)),
        "event_won": Exists(trophies_of(player)),
    }
    found: Mapping[str, Any] = Player.objects.filter(pk=player.pk).values(**facts).first() or {}
    got = {name: int(found.get(name) or 0) for name in facts}
    # A single day is no row on the streaks' board.
    got["streak"] = got["streak"] or got["daily"]
    return [
        Achievement("daily", "calendar", _("Morning dip"), _("Finish a Daily."), got["daily"]),
        Achievement(
            "streak",
            str(STREAK),
            _("Creature of habit"),
            _("Finish the Daily %(count)d days in a row.") % {"count": STREAK},
            got["streak"],
            STREAK,
        ),
        Achievement("day_won", "star", _("Catch of the day"), _("Win a Daily."), got["day_won"]),
        Achievement(
            "champion",
            "crown",
            _("Top of the league"),
            _("Win a week or a month of the Daily league."),
            got["champion"],
        ),
        Achievement(
            "sharp",
            "bulb",
            _("Heron’s eye"),
            _("Play a game with an accuracy of %(count)d or more.") % {"count": SHARP},
            got["sharp"],
        ),
        Achievement(
            "puzzle",
            "puzzle",
            _("Aha!"),
            _("Solve a puzzle at the first try."),
            got["solved"],
        ),
        Achievement(
            "puzzles",
            str(PUZZLES),
            _("Deep thinker"),
            _("Solve %(count)d puzzles at the first try.") % {"count": PUZZLES},
            got["solved"],
            PUZZLES,
        ),
        Achievement(
            "event_round",
            "people",
            _("In the swim"),
            _("Finish a round of an event."),
            got["event_round"],
        ),
        Achievement("event_won", "cup", _("Prize frog"), _("Win an event."), got["event_won"]),
    ]
