"""A finished attempt as its player sees it, and the text to share."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from core import branding
from daily.models import Attempt
from daily.plans import Medal
from daily.selectors import streak_at
from rounds.models import PlaysAs
from rounds.selectors import Placing, placing_of
from yatzy.review.results import SMALLEST_MISTAKE

COSTLY_MISTAKE = 4
MARKS_IN_A_ROW = 5
MEDAL_EMOJI = {Medal.BADGE: "🏅", Medal.BRONZE: "🥉", Medal.SILVER: "🥈", Medal.GOLD: "🥇"}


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


@dataclass(frozen=True, slots=True)
class DayResult:
    placing: Placing
    against_hops: str
    hops_picture: str
    turns: list[tuple[int, Quality]]
    """Numbered as in the review, so a sprint's begin after its filled boxes."""
    share_text: str
    off_board_note: str
    can_claim: bool
    """Signing up would put it on the board."""


def present_result(
    attempt: Attempt, perfect_total: int | None, *, site_url: str
) -> DayResult | None:
    if attempt.total is None:
        return None
    is_final = attempt.round.is_closed or attempt.is_void
    is_behind = perfect_total is None or attempt.total < perfect_total
    first_turn = len(attempt.challenge.opening) + 1
    return DayResult(
        placing=placing_of(attempt.round, attempt.total, own=attempt),
        against_hops=against_hops(attempt.total, perfect_total),
        hops_picture="img/hops.svg" if is_behind else "img/hops-pleased.svg",
        turns=list(enumerate(qualities(attempt.turn_losses or ()), first_turn)),
        share_text=share_text(attempt, streak=streak_at(attempt), site_url=site_url),
        off_board_note=_off_board_note(attempt),
        can_claim=attempt.plays_as == PlaysAs.GUEST and not is_final,
    )


def against_hops(total: int, perfect_total: int | None) -> str:
    if perfect_total is None:
        return _("I am still working these rules out. Look again in a minute for my score.")
    margin = abs(total - perfect_total)
    if total == perfect_total:
        return _("You matched perfect Hops on the same dice!")
    if total > perfect_total:
        text = ngettext(
            "You beat perfect Hops by %(margin)d point on the same dice!",
            "You beat perfect Hops by %(margin)d points on the same dice!",
            margin,
        )
    else:
        text = ngettext(
            "Perfect Hops got %(margin)d point more out of the same dice.",
            "Perfect Hops got %(margin)d points more out of the same dice.",
            margin,
        )
    return text % {"margin": margin}


def _off_board_note(attempt: Attempt) -> str:
    if attempt.is_void or attempt.is_barred:
        return ""
    if attempt.plays_as == PlaysAs.UNRANKED:
        return _("You began this game as a guest, so it counts for your streak but isn’t ranked.")
    if attempt.plays_as == PlaysAs.GUEST and attempt.round.is_closed:
        return _("You played as a guest, and the board ranks members.")
    return ""


def qualities(losses: Sequence[float]) -> list[Quality]:
    """By what was given away, never by luck or points, which would tell of the dice."""
    return [
        BEST if loss < SMALLEST_MISTAKE else SLIP if loss < COSTLY_MISTAKE else COSTLY
        for loss in losses
    ]


def share_text(attempt: Attempt, *, streak: int, site_url: str) -> str:
    """It tells how well each turn was played, and nothing of dice or boxes."""
    challenge, total = attempt.challenge, attempt.total or 0
    heading = _("Yatzy Daily, %(date)s · %(sheet)s") % {
        # Translators: this and its like are formats of Django's date filter.
        "date": date_format(challenge.date, _("j M Y")),
        "sheet": challenge.game_name,
    }
    if not challenge.setup.is_standard and (title := challenge.shown_title):
        heading += f" · {title}"
    facts = [ngettext("%(count)d point", "%(count)d points", total) % {"count": total}]
    if medal := attempt.medal:
        words = _("Target reached") if medal == Medal.BADGE else medal.label
        facts.append(f"{MEDAL_EMOJI[medal]} {words}")
    if streak > 1:
        in_a_row = ngettext("%(count)d day in a row", "%(count)d days in a row", streak)
        facts.append("🔥 " + in_a_row % {"count": streak})
    marks = [quality.emoji for quality in qualities(attempt.turn_losses or ())]
    starts = range(0, len(marks), MARKS_IN_A_ROW)
    rows = ["".join(marks[start : start + MARKS_IN_A_ROW]) for start in starts]
    return "\n".join(
        [branding.current().signed(heading), " · ".join(facts), *rows, site_url + reverse("daily")]
    )
