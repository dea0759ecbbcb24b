"""What players are told of a day before they play: its twist, its sprint and its targets."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.house_rules import differences, sheet_url
from core.sheets import box_name
from daily.models import Attempt, Challenge
from daily.plans import Medal
from yatzy.sheet import Sheet


def present_terms(challenge: Challenge, own: Attempt | None = None) -> dict[str, Any]:
    """For `daily/day/heading.html`."""
    setup, earned = challenge.setup, own and own.medal
    sheet, medals = setup.opening_sheet, challenge.targets.medals
    return {
        "rules_url": sheet_url("rules", setup.rules),
        "twist": differences(setup.rules),
        "sprint": sprint_in_words(sheet) if setup.opening else "",
        "open_boxes": list(map(box_name, sheet.open_boxes)),
        "medal": earned,
        "medals": [] if Medal.BADGE in medals else list(medals.items()),
        "target_note": _target_note(challenge, own) if medals else "",
    }


def sprint_in_words(sheet: Sheet) -> str:
    count, rules = len(sheet.open_boxes), sheet.rules
    words = ngettext(
        "Everyone starts at %(total)d, with %(count)d box to go.",
        "Everyone starts at %(total)d, with %(count)d boxes to go.",
        count,
    ) % {"total": sheet.total, "count": count}
    if rules.bonus and not sheet.bonus and sheet.bonus_in_reach:
        needed = {"points": rules.bonus_threshold - sheet.top_sum, "bonus": rules.bonus}
        words += " " + _("%(points)d more in the top boxes wins the bonus of %(bonus)d.") % needed
    return words


def medal_won(medal: Medal) -> str:
    return {
        Medal.BADGE: _("Target reached"),
        Medal.BRONZE: _("Bronze is yours!"),
        Medal.SILVER: _("Silver is yours!"),
        Medal.GOLD: _("Gold is yours!"),
    }[medal]


def _target_note(challenge: Challenge, attempt: Attempt | None) -> str:
    medal = attempt.medal if attempt else None
    if challenge.gold:
        return medal_won(medal) if medal else ""
    if medal:
        note = _("You reached %(target)s, and the badge is yours!")
    elif challenge.is_closed or (attempt and (attempt.ended_at or attempt.is_void)):
        note = _("The target for the badge was %(target)s.")
    else:
        note = _("Score %(target)s or more to earn a badge.")
    return note % {"target": challenge.target}
