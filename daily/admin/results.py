"""A day's results as a spreadsheet: scores, and no dice."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.spreadsheets import csv_download
from daily import standings
from daily.models import Attempt, Challenge


def state_of(attempt: Attempt) -> str:
    if attempt.is_finished:
        return _("Finished")
    return _("Playing") if attempt.is_playable else _("Not finished")


def results_csv(challenge: Challenge) -> HttpResponse:
    ranks = dict(standings.board(challenge).values_list("pk", "rank"))  # type: ignore[misc]
    attempts = challenge.attempts.select_related("player__user").best_first()
    header = [_("Rank"), _("Player"), _("Plays as"), _("State"), _("Score"), _("Began"), _("Ended")]
    header += [_("Badge"), _("Flagged"), _("Voided")]
    rows = (
        [
            ranks.get(attempt.pk),
            attempt.name,
            attempt.get_entry_display(),
            state_of(attempt),
            attempt.total,
            attempt.started_at,
            attempt.ended_at,
            *map(_yes_or_no, (attempt.has_badge, attempt.is_flagged, attempt.is_void)),
        ]
        for attempt in attempts
    )
    return csv_download(f"daily-{challenge.date}.csv", header, rows)


def _yes_or_no(value: bool) -> str:
    return _("yes") if value else _("no")
