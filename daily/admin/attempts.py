"""Attempts: finding them, judging a flag, voiding and restoring."""

from datetime import date
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.search import player_names
from accounts.visitors import visitor_of
from core.admin_parts import ConditionFilter, OwnPagesAdmin, posted, tags
from core.refusals import Refusal
from daily import standings
from daily.admin.forms import RulingForm
from daily.admin.results import state_of
from daily.models import Attempt, Challenge, Entry, barred, suspected, voided
from daily.services import assessment, rulings
from games import access
from rulings.models import Ruling

DAYS_OFFERED = 10


class KindFilter(ConditionFilter):
    CONDITIONS = {
        "flagged": (_("Flagged, not voided"), suspected()),
        "voided": (_("Voided"), voided()),
        "ranked": (_("Members’ ranked attempts"), Q(entry=Entry.RANKED) & ~voided() & ~barred()),
        "unfinished": (_("Not finished"), Q(total__isnull=True)),
    }


class DayFilter(admin.SimpleListFilter):
    title = _("day")
    parameter_name = "day"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        begun = Challenge.objects.filter(is_begun=True).order_by("-date")
        offered = {*begun.values_list("date", flat=True)[:DAYS_OFFERED], self._day()}
        latest_first = sorted(filter(None, offered), reverse=True)
        return [(day.isoformat(), date_format(day, gettext("D j M Y"))) for day in latest_first]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(challenge__date=self._day()) if self.value() else queryset

    def _day(self) -> date | None:
        text = self.value()
        try:
            return date.fromisoformat(text) if text else None
        except ValueError as error:
            raise IncorrectLookupParameters from error


class AttemptAdmin(OwnPagesAdmin):
    list_display = ("who", "total", "remarks", "day", "state", "entry")
    list_filter = (KindFilter, DayFilter)
    list_select_related = ("challenge", "player__user")
    search_fields = (*player_names("player__"), "game_key__exact")
    ordering = ("-started_at",)
    change_list_template = "admin/daily/attempts.html"

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.listing, "changelist"),
            self.route("<int:pk>/change/", self.one_attempt, "change"),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        return Attempt.objects.with_rulings()

    @admin.display(description=_("Player"))
    def who(self, attempt: Attempt) -> str:
        return attempt.name

    @admin.display(description=_("Day"), ordering="challenge__date")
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
        attempt = get_object_or_404(Attempt, pk=pk)
        form = RulingForm(posted(request))
        may_rule = request.user.has_perm("daily.void_attempt")
        if form.is_bound and not may_rule:
            raise PermissionDenied
        if form.is_valid():
            self._rule(request, attempt, form)
            return redirect("admin:daily_attempt_change", pk)
        assessment.assess(attempt)
        game, viewer = attempt.game, visitor_of(request).player
        same_day = attempt.challenge.attempts.filter(player__isnull=False, player=attempt.player)
        return self.page(
            request,
            "attempt",
            title=str(attempt),
            attempt=attempt,
            state=state_of(attempt),
            standing=attempt.is_on_board
            and standings.standing_of(attempt.challenge, attempt.total or 0, own=attempt),
            others=same_day.exclude(pk=pk),
            record=attempt.player and _flag_record(attempt.player),
            may_see_game=game and not access.reason_to_hide(game, viewer),
            rulings=Ruling.objects.filter(game_key=attempt.game_key),
            form=form if may_rule else None,
        )

    def _rule(self, request: HttpRequest, attempt: Attempt, form: RulingForm) -> None:
        voids, reason = form.cleaned_data["act"] == "void", form.cleaned_data["reason"]
        rule = rulings.void if voids else rulings.restore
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


def _flag_record(player: Player) -> dict[str, int]:
    flagged = Count("pk", filter=Q(is_flagged=True))
    return player.daily_attempts.finished().aggregate(finished=Count("pk"), flagged=flagged)
