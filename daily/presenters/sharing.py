"""The text to share. It tells how well each turn was played, and nothing of dice or boxes."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from daily.models import Attempt
from yatzy.review.results import SMALLEST_MISTAKE

COSTLY_MISTAKE = 4
MARKS_IN_A_ROW = 5


@dataclass(frozen=True, slots=True)
class Quality:
    key: str
    emoji: str
    """They differ in shape as well as in colour."""
    name: str


BEST = Quality("best", "🟢", gettext_noop("Spot on"))
SLIP = Quality("slip", "🔶", gettext_noop("Small slip"))
COSTLY = Quality("costly", "🟥", gettext_noop("Costly"))
QUALITIES = (BEST, SLIP, COSTLY)


def qualities(losses: Sequence[float]) -> list[Quality]:
    """By what was given away, never by luck or points, which would tell of the dice."""
    return [
        BEST if loss < SMALLEST_MISTAKE else SLIP if loss < COSTLY_MISTAKE else COSTLY
        for loss in losses
    ]


def share_text(attempt: Attempt, *, streak: int, site_url: str) -> str:
    challenge, total = attempt.challenge, attempt.total or 0
    heading = _("Yatzy Daily, %(date)s · %(sheet)s") % {
        # Translators: this and its like are formats of Django's date filter.
        "date": date_format(challenge.date, _("j M Y")),
        "sheet": _(challenge.rules.name),
    }
    facts = [ngettext("%(count)d point", "%(count)d points", total) % {"count": total}]
    if attempt.has_badge:
        facts.append("🏅 " + _("Target reached"))
    if streak > 1:
        in_a_row = ngettext("%(count)d day in a row", "%(count)d days in a row", streak)
        facts.append("🔥 " + in_a_row % {"count": streak})
    marks = [quality.emoji for quality in qualities(attempt.turn_losses or ())]
    starts = range(0, len(marks), MARKS_IN_A_ROW)
    rows = ["".join(marks[start : start + MARKS_IN_A_ROW]) for start in starts]
    return "\n".join([heading, " · ".join(facts), *rows, site_url + reverse("daily")])
