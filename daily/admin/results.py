"""A day's results as a spreadsheet: scores, and no dice."""

from django.conf import settings
from django.http import HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.spreadsheets import Row, csv_download
from daily import standings
from daily.models import Attempt, Challenge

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


def state_of(attempt: Attempt) -> str:
    if attempt.is_finished:
        return _("Finished")
    return _("Playing") if attempt.is_playable else _("Not finished")


def results_csv(challenge: Challenge) -> HttpResponse:
    """In English for every editor, since formulas and scripts rely on its words."""
    with translation.override(settings.LANGUAGE_CODE):
        return csv_download(f"daily-{challenge.date}.csv", _HEADER, _rows(challenge))


def _rows(challenge: Challenge) -> list[Row]:
    ranks = dict(standings.board(challenge).values_list("pk", "rank"))  # type: ignore[misc]
    attempts = challenge.attempts.with_rulings().select_related("player__user").best_first()
    return [
        [
            ranks.get(attempt.pk),
            attempt.name,
            attempt.get_entry_display(),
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
