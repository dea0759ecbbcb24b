"""Voiding and restoring an attempt, whose game may be under way or gone."""

from django.utils.translation import gettext as _

from core.refusals import Stale
from daily.models import Attempt
from games.models import Mode
from rulings import selectors, services
from rulings.models import Kind, Ruling


def void(attempt: Attempt, *, reason: str, by: str) -> None:
    ruling = Ruling(
        kind=Kind.VOID,
        game_key=attempt.game_key,
        names=str(attempt.player or ""),
        mode=Mode.DAILY,
        played_on=attempt.challenge.date,
    )
    services.impose(ruling, reason=reason, by=by)


def restore(attempt: Attempt, *, reason: str, by: str) -> None:
    ruling = selectors.void_of(attempt.game_key)
    if ruling is None:
        raise Stale(_("That attempt is not voided, so nothing was changed."))
    services.lift(ruling, reason=reason, by=by)
