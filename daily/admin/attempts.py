"""Attempts: finding them, judging a flag, voiding and restoring."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.search import player_names
from accounts.visitors import visitor_of
from core.admin_parts import ConditionFilter, OwnPagesAdmin, tags
from core.refusals import Refusal
from core.requests import posted
from daily import services
from daily.models import Attempt, Challenge
from daily.presenters.editors import present_attempt, state_of
from rounds import services as rounds
from rounds.models import PlaysAs, barred, suspected, voided
from rulings.forms import ReasonForm

DAYS_OFFERED = 10


class RulingForm(ReasonForm):
    act = forms.ChoiceField(choices=[("void", "void"), ("restore", "restore")])


class AttemptFilter(ConditionFilter):
    CONDITIONS = {
        "flagged": (_("Flagged, not voided"), suspected()),
        "voided": (_("Voided"), voided()),
        "ranked": (_("Members’ ranked attempts"), Q(~voided(), ~barred(), plays_as=PlaysAs.RANKED)),
        "unfinished": (_("Not finished"), Q(total__isnull=True)),
    }


class DayFilter(admin.SimpleListFilter):
    title = _("day")
    parameter_name = "day"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        attempts = Attempt.objects.filter(round=OuterRef("round"))
        begun = Challenge.objects.filter(Exists(attempts)).order_by("-date")
        offered = {*begun.values_list("date", flat=True)[:DAYS_OFFERED], self._day()}
        latest_first = sorted(filter(None, offered), reverse=True)
        return [(day.isoformat(), date_format(day, gettext("D j M Y"))) for day in latest_first]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(round__challenge__date=self._day()) if self.value() else queryset

    def _day(self) -> date | None:
        text = self.value()
        try:
            return date.fromisoformat(text) if text else None
        except ValueError as error:
            raise IncorrectLookupParameters from error


class AttemptAdmin(OwnPagesAdmin):
    list_display = ("who", "total", "remarks", "day", "state", "plays_as")
    list_filter = (AttemptFilter, DayFilter)
    search_fields = (*player_names("player__"), "game_key__exact")
    ordering = ("-started_at",)
    change_list_template = "admin/daily/attempts.html"

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.listing, "changelist"),
            self.route("<int:pk>/change/", self.one_attempt, "change"),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        return Attempt.objects.at_days().with_rulings().select_related("player__user")

    @admin.display(description=_("Player"))
    def who(self, attempt: Attempt) -> str:
        return attempt.name

    @admin.display(description=_("Day"), ordering="round__challenge__date")
    def day(self, attempt: Attempt) -> str:
        return date_format(attempt.challenge.date, gettext("D j M Y"))

    @admin.display(description=_("State"))
    def state(self, attempt: Attempt) -> str:
        return state_of(attempt)

    @admin.display(description=_("Remarks"), empty_value="")
    def remarks(self, attempt: Attempt) -> str:
        return tags(
            _("Flagged") if attempt.is_flagged else "",
            _("Voided") if attempt.is_void else "",
            _("Barred") if attempt.is_barred else "",
        )

    def one_attempt(self, request: HttpRequest, pk: int) -> HttpResponse:
        attempt = get_object_or_404(Attempt.objects.at_days(), pk=pk)
        form = RulingForm(posted(request))
        may_rule = request.user.has_perm("daily.void_attempt")
        if form.is_bound and not may_rule:
            raise PermissionDenied
        if form.is_valid():
            self._rule(request, attempt, form)
            return redirect("admin:daily_attempt_change", pk)
        rounds.assess(attempt)
        context = present_attempt(attempt, visitor_of(request).player)
        return self.page(request, "attempt", form=form if may_rule else None, **context)

    def _rule(self, request: HttpRequest, attempt: Attempt, form: RulingForm) -> None:
        voids, reason = form.cleaned_data["act"] == "void", form.cleaned_data["reason"]
        rule = services.void if voids else rounds.restore
        try:
            rule(attempt, reason=reason, by=request.user.get_username())
        except Refusal as refusal:
            self.message_user(request, str(refusal), messages.WARNING)
            return
        self.log_change(request, attempt, f"{'Voided' if voids else 'Restored'}. {reason}")
        if voids:
            done = gettext("The attempt is voided. Ranks and streaks have followed.")
        else:
            done = gettext("The attempt is restored. Ranks and streaks have followed.")
        self.message_user(request, done)
