"""Who plays the Daily, who finishes it, and who comes back the next day."""

from collections import defaultdict
from dataclasses import astuple, dataclass
from datetime import date
from math import ceil
from typing import Any, NamedTuple, Self

from django.utils.formats import date_format
from django.utils.translation import gettext as _

import charts
from daily import days
from daily.models import Attempt, Challenge
from daily.plans import Kind
from daily.selectors import opened_days

PERIODS = (14, 28, 91)
USUAL_PERIOD = 28
_DATES_ON_CHART = 4


@dataclass(frozen=True, slots=True)
class Tally:
    days: int = 0
    players: int = 0
    ended: int = 0
    """The attempts that are no longer under way."""
    finished: int = 0
    followed: int = 0
    """The players of whom it is known whether they began the next day."""
    returned: int = 0

    def __add__(self, other: Self) -> "Tally":
        return Tally(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def players_a_day(self) -> float:
        return self.players / self.days

    @property
    def completion(self) -> int | None:
        return round(100 * self.finished / self.ended) if self.ended else None

    @property
    def returning(self) -> int | None:
        return round(100 * self.returned / self.followed) if self.followed else None


class DayTally(NamedTuple):
    challenge: Challenge
    tally: Tally


def tally_days(first: date) -> list[DayTally]:
    """From that day on, the earliest first."""
    today, challenges = days.today(), opened_days().filter(date__gte=first).order_by("date")
    attempts = Attempt.objects.own().filter(round__challenge__date__gte=first)
    by_day = defaultdict(list)
    for day, *row in attempts.values_list("round__challenge__date", "player", "total", "ended_at"):
        by_day[day].append(row)
    opened = {challenge.date for challenge in challenges}

    def tally(challenge: Challenge) -> Tally:
        rows, next_day = by_day[challenge.date], challenge.date + days.ONE_DAY
        is_known = next_day in opened and next_day < today
        followed = {player for player, _total, _ended in rows if player and is_known}
        return Tally(
            days=1,
            players=len(rows),
            ended=sum(challenge.is_closed or bool(ended) for _player, _total, ended in rows),
            finished=sum(total is not None for _player, total, _ended in rows),
            followed=len(followed),
            returned=len(followed & {row[0] for row in by_day[next_day]}),
        )

    return [DayTally(challenge, tally(challenge)) for challenge in challenges]


def present_dashboard(asked: str) -> dict[str, Any]:
    period = next((period for period in PERIODS if str(period) == asked), USUAL_PERIOD)
    today = days.today()
    tallied = tally_days(today - period * days.ONE_DAY)
    # Half a day would pull its kind's figures down.
    whole_days = [day for day in tallied if day.challenge.date < today]
    by_kind: dict[Kind, Tally] = defaultdict(Tally)
    for challenge, tally in whole_days:
        by_kind[challenge.kind] += tally
    overall = sum(by_kind.values(), Tally())
    return {
        "period": period,
        "periods": PERIODS,
        "overall": overall,
        "kinds": [(kind.label, by_kind[kind]) for kind in Kind if kind in by_kind],
        "days": tallied[::-1],
        "chart": _chart(whole_days) if overall.players and len(whole_days) > 1 else "",
    }


def _chart(tallied: list[DayTally]) -> str:
    labels = [date_format(day.challenge.date, _("j M")) for day in tallied]
    return charts.bar_chart(
        key="daily-players",
        title=_("Players, day by day"),
        description=f"{labels[0]} – {labels[-1]}",
        bars=[
            charts.Bar(label, day.tally.players) for label, day in zip(labels, tallied, strict=True)
        ],
        label_title=_("Day"),
        value_title=_("Players"),
        label_every=ceil(len(labels) / _DATES_ON_CHART),
    )
