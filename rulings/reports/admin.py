from itertools import groupby
from operator import attrgetter

from django import forms
from django.core.exceptions import PermissionDenied
from django.db.models import Min, Window
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _

from core.admin_parts import OwnPagesAdmin
from rulings.models import Report
from rulings.selectors import is_barred

MOST_SHOWN = 200


class ClosingForm(forms.Form):
    """It names those that were shown, so that one that has come since is not closed unread."""

    report = forms.ModelMultipleChoiceField(Report.objects.select_related("subject__user"))


class ReportAdmin(OwnPagesAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [self.route("", self.queue, "changelist")]

    def queue(self, request: HttpRequest) -> HttpResponse:
        """One card for each player, with the longest waiting first."""
        if request.method == "POST":
            return self.close(request)
        reports = Report.objects.select_related("subject__user", "reporter__user").annotate(
            since=Window(Min("made_at"), partition_by="subject"), is_barred=is_barred("subject")
        )
        shown = reports.order_by("since", "subject", "made_at")[:MOST_SHOWN]
        cards = [(subject, list(own)) for subject, own in groupby(shown, attrgetter("subject"))]
        return self.page(request, "reports", title=_("Reports"), cards=cards)

    def close(self, request: HttpRequest) -> HttpResponse:
        if not request.user.has_perm("rulings.delete_report"):
            raise PermissionDenied
        form = ClosingForm(request.POST)
        if form.is_valid():
            self.log_deletions(request, form.cleaned_data["report"])
            form.cleaned_data["report"].delete()
            self.message_user(request, _("Closed."))
        else:
            self.message_user(request, _("Some of those were dealt with meanwhile."), "warning")
        return redirect("admin:rulings_report_changelist")
