from django.db import IntegrityError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player
from core.limits import Rate
from core.refusals import Stale
from rulings.models import Complaint, Report
from rulings.selectors import bar_of

_TOO_MANY = gettext_noop("That’s a lot of reports for one day. Staff will look at those you sent.")
_DAY = 24 * 3600
BY_PLAYER = Rate("report", 10, _DAY, _TOO_MANY, per_address=False)
BY_ADDRESS = Rate("reports", 40, 3600, _TOO_MANY)


def file(report: Report, *, address: str) -> None:
    """`report` is unsaved. It takes the place of the same complaint by the same player."""
    BY_PLAYER.spend(report.reporter_id)
    BY_ADDRESS.spend(address)
    try:
        Report.objects.update_or_create(
            reporter=report.reporter,
            subject=report.subject,
            complaint=report.complaint,
            defaults={"name": report.name, "note": report.note, "game": report.game},
        )
    except IntegrityError as error:
        raise Stale(_("That player is no longer here.")) from error


def close_answered(player: Player, *, was_renamed: bool) -> None:
    """A new name answers the reports of the old one, and a bar those of cheating."""
    reports = Report.objects.filter(subject=player)
    if was_renamed:
        reports.filter(complaint=Complaint.NAME).delete()
    elif bar_of(player):
        reports.filter(complaint=Complaint.CHEATING).delete()


def hand_over(guest: Player, heir: Player) -> None:
    """Signing in is no way to shake off a report."""
    for role in ("reporter", "subject"):
        for report in Report.objects.filter(**{role: guest}):
            setattr(report, role, heir)
            alike = Report.objects.filter(
                reporter=report.reporter_id, subject=report.subject_id, complaint=report.complaint
            )
            if report.reporter_id != report.subject_id and not alike.exists():
                Report.objects.filter(pk=report.pk).update(**{role: heir})
