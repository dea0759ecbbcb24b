"""The profile's section on getting better."""

from dataclasses import dataclass
from statistics import fmean
from typing import Any

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.models import Player
from charts import Line, Point, line_chart
from coach.wording.names import decimal
from reviews.presenters.wording import HABIT_WORDS, signed, tone
from reviews.selectors import Progress, progress_of

MOVING_MEAN_GAMES = 10
MOST_HABITS = 3


@dataclass(frozen=True, slots=True)
class HabitView:
    name: str
    tip: str
    cost: str
    """In points a game."""
    count: int
    practice_url: str
    worst_url: str


def present_progress(player: Player, *, is_own: bool) -> dict[str, Any] | None:
    """None while there is nothing to say."""
    progress = progress_of(player, is_own=is_own)
    if not (progress.luck_games or progress.accuracies):
        return None
    latest = progress.accuracies[-MOVING_MEAN_GAMES:]
    return {
        "accuracy": str(int(fmean(latest))) if latest else "",
        "accuracy_games": len(latest),
        "luck": signed(progress.luck),
        "luck_tone": tone(progress.luck),
        "luck_games": progress.luck_games,
        "luck_per_game": signed(progress.luck / (progress.luck_games or 1)),
        "chart": _chart(progress.accuracies),
        "habits": _habits(progress),
        "habit_games": len(progress.accuracies),
    }


def _chart(accuracies: list[float]) -> SafeString:
    if len(accuracies) < 2:
        return SafeString()
    games = [Point(number, accuracy) for number, accuracy in enumerate(accuracies, 1)]
    means = [
        Point(number, fmean(accuracies[:number][-MOVING_MEAN_GAMES:]))
        for number in range(1, len(accuracies) + 1)
    ]
    return line_chart(
        key="accuracy",
        title=_("Accuracy over time"),
        description=_(
            "100 is perfect play. Games with help from Hops or extra rolls are left out."
        ),
        lines=[
            Line(_("Mean of the last %(count)d") % {"count": MOVING_MEAN_GAMES}, means),
            Line(_("Each game"), games, joined=False),
        ],
        x_title=_("Recent games, oldest first"),
    )


def _habits(progress: Progress) -> list[HabitView]:
    costs = {habit: sum(case.loss for case in cases) for habit, cases in progress.mistakes.items()}
    views = []
    for habit in sorted(costs, key=lambda habit: -costs[habit])[:MOST_HABITS]:
        (name, tip), cases = HABIT_WORDS[habit], progress.mistakes[habit]
        worst = max(cases)
        views.append(
            HabitView(
                name=str(name),
                tip=str(tip),
                cost=decimal(costs[habit] / len(progress.accuracies)),
                count=len(cases),
                practice_url=f"{reverse('next-puzzle')}?theme={habit}",
                worst_url=reverse("try-again", args=[worst.game_id, worst.move]),
            )
        )
    return views
