"""A finished attempt, as its player sees it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from daily import standings
from daily.models import Attempt, Entry
from daily.presenters import sharing
from daily.services import assessment
from daily.streaks import streak_at


@dataclass(frozen=True, slots=True)
class Result:
    standing: standings.Standing
    perfect_total: int
    against_hops: str
    turns: list[sharing.Quality]
    share_text: str
    off_board_note: str
    can_claim: bool
    """Signing up would put it on the board."""


def present_result(attempt: Attempt, *, site_url: str) -> Result | None:
    if attempt.total is None:
        return None
    challenge = attempt.challenge
    assessment.assess(attempt)
    perfect_total = assessment.perfect_total(challenge)
    return Result(
        standing=standings.standing_of(challenge, attempt.total, own=attempt),
        perfect_total=perfect_total,
        against_hops=against_hops(attempt.total, perfect_total),
        turns=sharing.qualities(attempt.turn_losses or ()),
        share_text=sharing.share_text(attempt, streak=streak_at(attempt), site_url=site_url),
        off_board_note=_off_board_note(attempt),
        can_claim=attempt.entry == Entry.GUEST and not (challenge.is_closed or attempt.is_void),
    )


def against_hops(total: int, perfect_total: int) -> str:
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
    if attempt.entry == Entry.UNRANKED:
        return _("You began this game as a guest, so it counts for your streak but isn’t ranked.")
    if attempt.entry == Entry.GUEST and attempt.challenge.is_closed:
        return _("You played as a guest, and the board ranks members.")
    return ""
