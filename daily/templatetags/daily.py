"""What the home page, the profile and the admin show of the Daily. None writes anything."""

from django import template
from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.visitors import visitor_of
from core.standings import Row, Table
from daily import days, rota
from daily.models import Attempt, Challenge
from daily.selectors import attempt_of, streak_of
from rounds.models import suspected

register = template.Library()

RESULTS_IN_PROFILE = 7


@register.simple_tag
def daily_today(request: HttpRequest) -> dict[str, object]:
    challenge, player = rota.planned_for(days.today()), visitor_of(request).player
    attempt = attempt_of(player, challenge.date)
    note = _note_on_card(challenge, attempt)
    return {"date": challenge.date, "attempt": attempt, "streak": streak_of(player), "note": note}


def _note_on_card(challenge: Challenge, attempt: Attempt | None) -> str:
    sheet = challenge.game_name
    if attempt and attempt.is_void:
        return _("An editor has voided this attempt.")
    if attempt and attempt.is_finished:
        return _("You scored %(total)s.") % {"total": attempt.total}
    if attempt and attempt.ended_at:
        return _("New dice at midnight.")
    if title := challenge.shown_title:
        return format_html("<bdi>{}</bdi> · {}", title, sheet)
    return _("%(sheet)s · same dice for all") % {"sheet": sheet}


@register.simple_tag
def daily_record(player: Player | None) -> dict[str, object] | None:
    results = Attempt.objects.of(player if player and player.pk else None).counted()
    newest_first = results.with_rulings().with_ranks().order_by("-round__challenge__date")
    latest = list(newest_first[:RESULTS_IN_PROFILE])
    if not latest:
        return None
    finished, badges = results.count(), results.with_badge().count()
    rows = [_day_row(attempt) for attempt in latest]
    table = Table(rows, _("Score"), name_title=_("Day"), has_head=True)
    return {"streak": streak_of(player), "finished": finished, "badges": badges, "latest": table}


def _day_row(attempt: Attempt) -> Row:
    challenge = attempt.challenge
    return Row(
        attempt.rank,
        date_format(challenge.date, _("j M")),
        attempt.total or 0,
        url=challenge.get_absolute_url(),
        note=challenge.game_name,
        mark="daily/row_medal.html" if attempt.medal else "",
        mark_of=attempt.medal,
    )


@register.simple_tag
def daily_flag_count() -> int:
    """Flags of the last week, for the admin's first page."""
    recent = Attempt.objects.filter(round__challenge__date__gt=days.today() - 7 * days.ONE_DAY)
    return recent.filter(suspected()).count()
