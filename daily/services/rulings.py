"""Voiding and restoring. Ranks and streaks are read from the attempts, so they follow at once."""

from django.db import transaction
from django.utils.translation import gettext as _

from daily.models import Attempt, Ruling
from games.refusals import Stale


@transaction.atomic
def rule_on(*, attempt: Attempt, voids: bool, reason: str, editor: str) -> Ruling:
    if not Attempt.objects.filter(pk=attempt.pk, is_void=not voids).update(is_void=voids):
        if voids:
            raise Stale(_("That attempt was voided already, so nothing was changed."))
        raise Stale(_("That attempt is not voided, so nothing was changed."))
    return Ruling.objects.create(attempt=attempt, voids=voids, reason=reason, editor=editor)
