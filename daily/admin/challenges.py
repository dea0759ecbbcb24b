"""The calendar, one day's page, scheduling, the rota and the dashboard."""

from datetime import date

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.visitors import visitor_of
from core.admin_parts import OwnPagesAdmin
from core.refusals import Refusal
from core.requests import client_address, posted
from daily import days, forecasts, rota, scheduling, services
from daily.days import Month, is_plannable
from daily.forms.days import DayForm, RangeForm
from daily.forms.game import opening_text
from daily.forms.plan import PlanForm
from daily.forms.rota import RotaForm
from daily.models import Challenge
from daily.plans import Plan
from daily.presenters.dashboard import present_dashboard
from daily.presenters.editors import present_month, present_results, results_csv
from daily.presenters.planning import (
    present_ideas,
    present_planner,
)
from daily.presenters.terms import present_terms
from games import limits


class ChallengeAdmin(OwnPagesAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.calendar, "changelist"),
            self.route("<month:month>/", self.calendar, "month"),
            self.route("schedule/", self.schedule, "schedule"),
            self.route("rota/", self.weekly_rota, "rota"),
            self.route("dashboard/", self.dashboard, "dashboard"),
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
        self._require_editor(request)
        copied = _copied_day(request.GET.get("copy", ""))
        form = RangeForm(posted(request), copied.plan if copied else Plan())
        return self._act_on(request, form) or self.page(
            request,
            "schedule",
            title=_("Schedule days"),
            copied=copied,
            **present_planner(form, request.POST),
        )

    def one_day(self, request: HttpRequest, day: date) -> HttpResponse:
        challenge = rota.planned_for(day)
        if not (challenge.pk or is_plannable(day)):
            raise Http404
        form = DayForm(posted(request), challenge)
        can_change = self.has_change_permission(request) and is_plannable(day)
        return self._act_on(request, form) or self.page(
            request,
            "day",
            title=str(challenge),
            challenge=challenge,
            can_change=can_change,
            **(
                present_planner(form, request.POST)
                if can_change
                else {"form": form, **present_terms(challenge)}
            ),
            **(present_results(challenge) if challenge.is_opened else {}),
        )

    def weekly_rota(self, request: HttpRequest) -> HttpResponse:
        self._require_editor(request)
        form = RotaForm(posted(request), list(rota.read().week))
        if not form.is_valid():
            return self.page(
                request, "rota", title=_("The weekly rota"), form=form, ideas=present_ideas()
            )
        rota.save(form.week)
        self.message_user(request, _("The rota is saved. It holds for days that have not opened."))
        return redirect("admin:daily_challenge_changelist")

    def dashboard(self, request: HttpRequest) -> HttpResponse:
        context = present_dashboard(request.GET.get("days", ""))
        return self.page(request, "dashboard", title=_("How the Daily is doing"), **context)

    def results(self, request: HttpRequest, day: date) -> HttpResponse:
        if not request.user.has_perm("daily.view_attempt"):
            raise PermissionDenied
        return results_csv(get_object_or_404(Challenge, date=day))

    def by_number(self, request: HttpRequest, pk: int) -> HttpResponse:
        """Where Django's list of recent actions leads."""
        return redirect("admin:daily_challenge_day", get_object_or_404(Challenge, pk=pk).date)

    def _require_editor(self, request: HttpRequest) -> None:
        if not self.has_change_permission(request):
            raise PermissionDenied

    def _act_on(self, request: HttpRequest, form: PlanForm) -> HttpResponse | None:
        """Where the button that was pressed leads, or None if the form must be shown."""
        if not form.is_bound:
            return None
        self._require_editor(request)
        try:
            if form.act == "rota" and isinstance(form, DayForm):
                return self._save(request, form, Plan())
            if not form.is_valid():
                return None
            if form.is_saving:
                return self._save(request, form, form.plan)
            day = form.previewed
            if form.act == "try":
                limits.CREATING.spend(client_address(request))
                player = visitor_of(request).ensure_player()
                return redirect(services.start_trial(player=player, setup=day.setup))
            forecasts.ask_instead(day.setup, editor=request.user.pk)
            scheduling.require_in_reach(day.targets, day.setup)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        return None

    def _save(self, request: HttpRequest, form: PlanForm, plan: Plan) -> HttpResponse:
        with transaction.atomic():
            insists = isinstance(form, DayForm)
            changed = scheduling.schedule(dates=form.dates, plan=plan, insists=insists)
            for challenge in changed:
                self.log_change(request, challenge, _in_log(challenge))
        done = ngettext(
            "%(day)s is saved.", "%(count)d days are saved, from %(day)s.", len(changed)
        )
        self.message_user(request, done % {"count": len(changed), "day": changed[0]})
        for challenge in changed:
            if plan.setup not in (None, challenge.setup):
                self.message_user(request, scheduling.why_frozen(challenge), "warning")
        return redirect("admin:daily_challenge_month", Month.of(changed[0].date))


def _copied_day(text: str) -> Challenge | None:
    if not text:
        return None
    try:
        day = date.fromisoformat(text)
    except ValueError as error:
        raise Http404 from error
    return rota.planned_for(day)


def _in_log(challenge: Challenge) -> str:
    facts = {
        "Sheet": challenge.rules.name,
        "House rules": challenge.house,
        "Opening": opening_text(challenge.opening),
        "Title": challenge.title,
        "Message": challenge.message,
        "Target": ", ".join(map(str, challenge.targets.medals.values())),
    }
    return " ".join(f"{name}: {value or '–'}." for name, value in facts.items())
