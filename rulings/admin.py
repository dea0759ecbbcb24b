"""The log of rulings, and the pages that impose and lift them."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, reverse
from django.utils.formats import date_format
from django.utils.timezone import localdate
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.search import in_any_case, player_names
from core.admin_parts import ConditionFilter, OwnPagesAdmin, tags
from core.refusals import Refusal
from core.requests import posted
from games.admin import GameAdmin
from games.models import Game, Seat
from rulings import services
from rulings.forms import BarForm, ReasonForm, VoidForm
from rulings.models import Kind, Report, Ruling
from rulings.reports.admin import ReportAdmin
from rulings.selectors import is_void

_FORMS: dict[str, type[VoidForm | BarForm]] = {Kind.VOID: VoidForm, Kind.BAR: BarForm}
_IMPOSED = {
    Kind.VOID: _("The game is voided. Boards and ratings follow in a moment."),
    Kind.BAR: _("The member is barred, and is off every board."),
}

admin.site.register(Report, ReportAdmin)


@admin.register(Game)
class RuledGameAdmin(GameAdmin):
    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).annotate(is_void=is_void("pk"))

    @admin.display(description=_("Remarks"), ordering="rated", empty_value="")
    def remarks(self, game: Any) -> str:
        """A void game has no say in any rating."""
        return tags(_("Voided")) if game.is_void else super().remarks(game)


class RulingFilter(ConditionFilter):
    CONDITIONS = {
        "void": (_("Voided games"), Q(kind=Kind.VOID, lifted_at=None)),
        "bar": (_("Barred players"), Q(kind=Kind.BAR, lifted_at=None)),
        "lifted": (_("Lifted rulings"), Q(lifted_at__isnull=False)),
    }


@admin.register(Ruling)
class RulingAdmin(OwnPagesAdmin):
    list_display = ("who", "state", "game", "reason", "made_by", "day")
    list_filter = (RulingFilter,)
    list_select_related = ("player__user",)
    search_fields = (
        *map(in_any_case, ("names", "reason", "made_by", "lift_reason", "lifted_by")),
        *player_names("player__"),
        "game_key__exact",
    )

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.listing, "changelist"),
            self.route("void/", self.impose, "void", kind=Kind.VOID),
            self.route("bar/", self.impose, "bar", kind=Kind.BAR),
            self.route("<int:pk>/change/", self.one_ruling, "change"),
        ]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Ruling], search_term: str
    ) -> tuple[QuerySet[Ruling], bool]:
        """A void is also found by the names that its game's players have now."""
        found, has_duplicates = super().get_search_results(request, queryset, search_term)
        if not search_term:
            return found, has_duplicates
        seats = Seat.objects.filter(game__in=queryset.values("game_key"))
        games = seats.filter(**{in_any_case("name"): search_term}).values("game")
        return queryset.filter(Q(pk__in=found.values("pk")) | Q(game_key__in=games)), False

    @admin.display(description=_("Player"))
    def who(self, ruling: Ruling) -> str:
        return ruling.who

    @admin.display(description=_("State"))
    def state(self, ruling: Ruling) -> str:
        if ruling.lifted_at:
            return tags(_("Lifted"), tone="good")
        return tags(ruling.get_kind_display())

    @admin.display(description=_("Game"), empty_value="")
    def game(self, ruling: Ruling) -> str:
        if ruling.played_on is None:
            return ""
        return f"{ruling.get_mode_display()}, {date_format(ruling.played_on, gettext('j M Y'))}"

    @admin.display(description=_("Day"), ordering="made_at")
    def day(self, ruling: Ruling) -> str:
        return date_format(localdate(ruling.made_at), gettext("j M Y"))

    def impose(self, request: HttpRequest, kind: Kind) -> HttpResponse:
        if not request.user.has_perm(f"rulings.impose_{kind}"):
            raise PermissionDenied
        form = _FORMS[kind](posted(request), initial=request.GET.dict())
        if form.is_valid():
            ruling, reason = form.ruling(), form.cleaned_data["reason"]
            try:
                services.impose(ruling, reason=reason, by=request.user.get_username())
            except Refusal as refusal:
                form.add_error(None, str(refusal))
            else:
                self.log_addition(request, ruling, reason)
                self.message_user(request, _IMPOSED[kind])
                return redirect("admin:rulings_ruling_change", ruling.pk)
        title = _("Void a game") if kind == Kind.VOID else _("Bar a player")
        return self.page(request, "impose", title=title, form=form, is_void=kind == Kind.VOID)

    def one_ruling(self, request: HttpRequest, pk: int) -> HttpResponse:
        ruling, form = get_object_or_404(Ruling, pk=pk), ReasonForm(posted(request))
        if form.is_bound and not _may_lift(request, ruling):
            raise PermissionDenied
        if form.is_valid():
            return self.lift(request, ruling, form.cleaned_data["reason"])
        return self.page(
            request,
            "ruling",
            title=str(ruling),
            ruling=ruling,
            rulings=[ruling],
            played=self.game(ruling),
            game_exists=Game.objects.filter(pk=ruling.game_key).exists(),
            form=form if _may_lift(request, ruling) and not ruling.lifted_at else None,
        )

    def lift(self, request: HttpRequest, ruling: Ruling, reason: str) -> HttpResponse:
        try:
            services.lift(ruling, reason=reason, by=request.user.get_username())
        except Refusal as refusal:
            self.message_user(request, str(refusal), "warning")
        else:
            self.log_change(request, ruling, f"Lifted. {reason}".strip())
            self.message_user(request, _("The ruling is lifted."))
        return redirect("admin:rulings_ruling_change", ruling.pk)

    def former_list(self, request: HttpRequest, kind: Kind) -> HttpResponse:
        """Its action for deleting lifted several at once, if it was confirmed with `post`."""
        if request.POST.get("action") == "delete_selected" and request.POST.get("post"):
            chosen = request.POST.getlist(ACTION_CHECKBOX_NAME)
            for ruling in Ruling.objects.filter(kind=kind, former_number__isnull=False):
                if str(ruling.former_number) in chosen:
                    if not _may_lift(request, ruling):
                        raise PermissionDenied
                    self.lift(request, ruling, reason="")
        return redirect(reverse("admin:rulings_ruling_changelist", query={"kind": kind}))

    def former_address(
        self, request: HttpRequest, kind: Kind, number: int, page: str = ""
    ) -> HttpResponse:
        """Under /admin/leaderboards/, where release 0.1.0 lifted a ruling by deleting it."""
        ruling = Ruling.objects.filter(kind=kind, former_number=number).first()
        if ruling is None:
            return self.former_list(request, kind)
        if page != "delete" or not request.POST:
            return redirect("admin:rulings_ruling_change", ruling.pk)
        if not _may_lift(request, ruling):
            raise PermissionDenied
        return self.lift(request, ruling, reason="")


def _may_lift(request: HttpRequest, ruling: Ruling) -> bool:
    return request.user.has_perm(f"rulings.lift_{ruling.kind}")
