"""What the admin shows editors of days and attempts: scores, and no dice."""

from collections.abc import Callable
from datetime import date
from typing import Any

from django.conf import settings
from django.db.models import Count, Func, OuterRef, Q, Subquery
from django.http import HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import Player
from core.spreadsheets import csv_download
from daily import days, rota
from daily.models import Attempt, Challenge
from daily.presenters.day import distribution
from games.access import reason_to_hide
from rounds.models import PlaysAs, suspected
from rounds.selectors import placing_of, turnout
from rulings.models import Ruling

TOP_RESULTS = 10


def _cell(challenge: Challenge) -> dict[str, object]:
    if challenge.date < days.today():
        return {"challenge": challenge, "css_class": "day is-past"}
    tag, css_class = ("", "day") if challenge.is_by_rota else (_("Scheduled"), "day is-planned")
    if challenge.date == days.today():
        tag = _("Today")
    return {"challenge": challenge, "css_class": css_class, "tag": tag}


def present_month(month: days.Month) -> list[object]:
    """Whole weeks. A day that had no Daily, or is too far ahead for one, is only its date."""
    suspects = Attempt.objects.filter(suspected(), round=OuterRef("round"))
    stored = Challenge.objects.filter(date__range=(month.first, month.last)).annotate(
        players=Count("round__attempts", filter=~Q(round__attempts__plays_as=PlaysAs.SPARE)),
        flagged=Subquery(suspects.values(n=Func("pk", function="COUNT"))),
    )
    plannable = filter(days.is_plannable, days.between(month.first, month.last))
    shown: dict[date | None, object] = {
        challenge.date: _cell(challenge)
        for challenge in (*map(rota.read().day, plannable), *stored)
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
    ranks = dict(challenge.attempts.board().values_list("pk", "rank"))  # type: ignore[misc]
    columns: dict[str, Callable[[Attempt], Any]] = {
        "Rank": lambda attempt: ranks.get(attempt.pk),
        "Player": lambda attempt: attempt.name,
        "Plays as": lambda attempt: attempt.get_plays_as_display(),
        "State": state_of,
        "Score": lambda attempt: attempt.total,
        "Began": lambda attempt: attempt.started_at,
        "Ended": lambda attempt: attempt.ended_at,
        "Badge": lambda attempt: "yes" if attempt.has_badge else "no",
        "Flagged": lambda attempt: "yes" if attempt.is_flagged else "no",
        "Voided": lambda attempt: "yes" if attempt.is_void else "no",
        "Barred": lambda attempt: "yes" if attempt.is_barred else "no",
        "Cut off": lambda attempt: "yes" if attempt.is_cut_off else "no",
        "Day": lambda attempt: challenge.date,
        "Medal": lambda attempt: attempt.medal and attempt.medal.value,
    }
    attempts = challenge.attempts.with_rulings().select_related("player__user").best_first()
    with translation.override(settings.LANGUAGE_CODE):
        rows = [[cell_of(attempt) for cell_of in columns.values()] for attempt in attempts]
        return csv_download(f"daily-{challenge.date}.csv", list(columns), rows)
