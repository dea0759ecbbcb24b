from collections import Counter

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import charts
from daily import standings
from daily.models import Challenge


def distribution(challenge: Challenge, own_total: int | None = None) -> SafeString:
    """Empty while nobody has finished."""
    totals = standings.totals(challenge)
    if not totals:
        return SafeString()
    description = ngettext(
        "%(count)d finished game, with %(mean)d points.",
        "%(count)d finished games, guests’ included. The mean is %(mean)d points.",
        len(totals),
    )
    return charts.histogram(
        key="daily-scores",
        title=_("How everyone did"),
        description=description % {"count": len(totals), "mean": round(sum(totals) / len(totals))},
        counts=Counter(totals),
        label_title=_("Score"),
        value_title=_("Players"),
        highlight=own_total,
        highlight_label=_("You"),
    )
