"""The calendar, one day's page, and scheduling."""

from datetime import date

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.admin_parts import OwnPagesAdmin
from core.refusals import Refusal
from core.requests import posted
from daily import days, services
from daily.days import Month, is_plannable
from daily.forms import DayForm, PlanForm, RangeForm
from daily.models import Challenge
from daily.presenters.editors import present_month, present_results, results_csv


class ChallengeAdmin(OwnPagesAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.calendar, "changelist"),
            self.route("<month:month>/", self.calendar, "month"),
            self.route("schedule/", self.schedule, "schedule"),
            self.route("<day:day>/", self.one_day, "day"),
            self.route("<day:day>/results.csv", self.results, "results"),
            self.route("<int:pk>/change/", self.by_number, "change"),
        ]

    def calendar(self, request: HttpRequest, month: Month | None = None) -> HttpResponse:
        today = days.today()
        month = month or Month.of(today)
        if not (month.first <= today or is_plannable(month.first)) or month.first.year <= 2000:
            raise Http404
        return self.page(
            request,
            "calendar",
            title=_("The Daily in %(month)s") % {"month": month},
            month=month,
            has_previous=month.previous.first.year > 2000,
            has_next=month.next.first <= today or is_plannable(month.next.first),
            cells=present_month(month),
            today=today,
            can_change=self.has_change_permission(request),
        )

    def schedule(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        form = RangeForm(posted(request))
        return self._save(request, form) or self.page(
            request, "schedule", title=_("Schedule days"), form=form
        )

    def one_day(self, request: HttpRequest, day: date) -> HttpResponse:
        challenge = Challenge.planned_for(day)
        if not (challenge.pk or is_plannable(day)):
            raise Http404
        form = DayForm(posted(request), challenge)
        return self._save(request, form) or self.page(
            request,
            "day",
            title=str(challenge),
            challenge=challenge,
            form=form,
            can_change=self.has_change_permission(request) and is_plannable(day),
            **(present_results(challenge) if challenge.is_opened else {}),
        )

    def results(self, request: HttpRequest, day: date) -> HttpResponse:
        if not request.user.has_perm("daily.view_attempt"):
            raise PermissionDenied
        return results_csv(get_object_or_404(Challenge, date=day))

    def by_number(self, request: HttpRequest, pk: int) -> HttpResponse:
        """Where Django's list of recent actions leads."""
        return redirect("admin:daily_challenge_day", get_object_or_404(Challenge, pk=pk).date)

    def _save(self, request: HttpRequest, form: PlanForm) -> HttpResponse | None:
        """The way back to the calendar, or None if the form must be shown."""
        if form.is_bound and not self.has_change_permission(request):
            raise PermissionDenied
        if not form.is_valid():
            return None
        try:
            with transaction.atomic():
                changed = services.schedule(dates=form.dates, plan=form.plan)
                for challenge in changed:
                    self.log_change(request, challenge, _in_log(challenge))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            return None
        done = ngettext(
            "%(day)s is saved.", "%(count)d days are saved, from %(day)s.", len(changed)
        )
        self.message_user(request, done % {"count": len(changed), "day": changed[0]})
        for challenge in changed:
            if form.plan.rules not in (None, challenge.rules):
                self.message_user(request, services.why_frozen(challenge), "warning")
        return redirect("admin:daily_challenge_month", Month.of(changed[0].date))


def _in_log(challenge: Challenge) -> str:
    return (
        f"Sheet: {challenge.rules.name}. Title: {challenge.title or '–'}. "
        f"Message: {challenge.message or '–'}. Target: {challenge.target or '–'}."
    )
