"""The Daily in Django's admin. No page here shows dice, or a secret before its day has closed."""

from django.contrib import admin
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from core import branding
from daily.admin.attempts import AttemptAdmin
from daily.admin.challenges import ChallengeAdmin
from daily.admin.status import StatusAdmin
from daily.models import Attempt, Challenge, Pulse


def _heading() -> str:
    return branding.current().signed(str(_("Yatzy admin")))


admin.site.site_header = admin.site.site_title = lazy(_heading, str)()
admin.site.index_title = _("What would you like to do?")

admin.site.register(Challenge, ChallengeAdmin)
admin.site.register(Attempt, AttemptAdmin)
admin.site.register(Pulse, StatusAdmin)
