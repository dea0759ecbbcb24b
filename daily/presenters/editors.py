"""What the admin shows editors of days and attempts: scores, and no dice."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.conf import settings
from django.db.models import Count, Func, OuterRef, Q, Subquery
from django.http import HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import Player
from core.spreadsheets import Row, csv_download
from daily import days
from daily.models import Attempt, Challenge
from daily.presenters.day import distribution
from games.access import reason_to_hide
from rounds.models import PlaysAs, suspected
from rounds.selectors import placing_of, turnout
from rulings.models import Ruling

TOP_RESULTS = 10
_HEADER = (
    "Rank",
    "Player",
    "Plays as",
    "State",
    "Score",
    "Began",
    "Ended",
    "Badge",
    "Flagged",
    "Voided",
    "Barred",
    "Cut off",
    "Day",
)


@dataclass(frozen=True, slots=True)
class PlannedDay:
    challenge: Challenge

    @property
    def css_class(self) -> str:
        if self.challenge.date < days.today():
            return "day is-past"
        return "day" if self.challenge.is_by_rota else "day is-planned"

    @property
    def tag(self) -> str:
        if self.challenge.date == days.today():
            return _("Today")
        is_scheduled = self.challenge.date > days.today() and not self.challenge.is_by_rota
        return _("Scheduled") if is_scheduled else ""


def present_month(month: days.Month) -> list[PlannedDay | date | None]:
    """Whole weeks. A day that had no Daily, or is too far ahead for one, is only its date."""
    suspects = Attempt.objects.filter(suspected(), round=OuterRef("round"))
    stored = Challenge.objects.filter(date__range=(month.first, month.last)).annotate(
        players=Count("round__attempts", filter=~Q(round__attempts__plays_as=PlaysAs.SPARE)),
        flagged=Subquery(suspects.values(n=Func("pk", function="COUNT"))),
    )
    plannable = filter(days.is_plannable, days.between(month.first, month.last))
    shown: dict[date | None, PlannedDay] = {
        challenge.date: PlannedDay(challenge)
        for challenge in (*map(Challenge.by_rota, plannable), *stored)
    }
    return [shown.get(day, day) for week in month.weeks for day in week]


def present_results(challenge: Challenge) -> dict[str, Any]:
    return {
        "turnout": turnout(challenge.opened_round),
        "badges": challenge.attempts.with_badge().count(),
        "attempts_url": f"{reverse('admin:daily_attempt_changelist')}?day={challenge.date}",
        "csv_url": reverse("admin:daily_challenge_results", args=[challenge.date]),
        "distribution": distribution(challenge),
        "top": challenge.attempts.board()[:TOP_RESULTS],
    }


def present_attempt(attempt: Attempt, viewer: Player | None) -> dict[str, Any]:
    own, total = Attempt.objects.of(attempt.player), attempt.total or 0
    counts = {"finished": Count("pk"), "flagged": Count("pk", filter=Q(is_flagged=True))}
    return {
        "title": str(attempt),
        "attempt": attempt,
        "state": state_of(attempt),
        "placing": attempt.is_on_board and placing_of(attempt.round, total, own=attempt),
        "others": own.filter(round=attempt.round).exclude(pk=attempt.pk),
        "record": attempt.player and own.finished().aggregate(**counts),
        "may_see_game": attempt.game and not reason_to_hide(attempt.game, viewer),
        "rulings": Ruling.objects.filter(game_key=attempt.game_key),
        "effect_of_ruling": _effect_of_ruling(attempt),
    }


def _effect_of_ruling(attempt: Attempt) -> str:
    if not attempt.is_void:
        return _(
            "It will count for neither the board, the badge nor the player’s streak, "
            "and gives no new attempt. You can restore it later."
        )
    if attempt.is_barred:
        return _("It will count again for the badge and the player’s streak.")
    return _("It will count again for the board, the badge and the player’s streak.")


def state_of(attempt: Attempt) -> str:
    if attempt.is_finished:
        return _("Finished")
    return _("Playing") if attempt.is_playable else _("Not finished")


def results_csv(challenge: Challenge) -> HttpResponse:
    """In English for every editor, since formulas and scripts rely on its words."""
    with translation.override(settings.LANGUAGE_CODE):
        return csv_download(f"daily-{challenge.date}.csv", _HEADER, _rows(challenge))


def _rows(challenge: Challenge) -> list[Row]:
    ranks = dict(challenge.attempts.board().values_list("pk", "rank"))  # type: ignore[misc]
    attempts = challenge.attempts.with_rulings().select_related("player__user").best_first()
    return [
        [
            ranks.get(attempt.pk),
            attempt.name,
            attempt.get_plays_as_display(),
            state_of(attempt),
            attempt.total,
            attempt.started_at,
            attempt.ended_at,
            *map(_yes_or_no, (attempt.has_badge, attempt.is_flagged, attempt.is_void)),
            *map(_yes_or_no, (attempt.is_barred, attempt.is_cut_off)),
            challenge.date,
        ]
        for attempt in attempts
    ]


def _yes_or_no(value: bool) -> str:
    return "yes" if value else "no"
