from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.timezone import localtime
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.admin import ReadOnly
from leaderboards.forms import BarForm, VoidForm
from leaderboards.models import Bar, Result, Void
from leaderboards.services import moderation
from yatzy.rules import RULES


@admin.register(Result)
class ResultAdmin(ReadOnly, admin.ModelAdmin[Result]):
    """Where staff find a suspect score."""

    list_display = ["player", "total", "links", "sheet", "mode", "ended", "unranked"]
    list_display_links = None
    list_filter = ["mode", "unranked"]
    list_select_related = ["player__user"]
    search_fields = ["player__user__username", "game__id__exact"]
    fields = ["player", "rules_key", "mode", "total", "unranked"]

    @admin.display(description=_("sheet"), ordering="rules_key")
    def sheet(self, result: Result) -> str:
        return gettext(RULES[result.rules_key].name)

    @admin.display(description=_("ended"), ordering="finished_at")
    def ended(self, result: Result) -> str:
        return date_format(localtime(result.finished_at), gettext("j M Y"))

    @admin.display(description=_("actions"))
    def links(self, result: Result) -> str:
        void, bar = reverse("admin:leaderboards_void_add"), reverse("admin:leaderboards_bar_add")
        links = [(reverse("game", args=[result.game_id]), _("See the game"))]
        links.append((f"{void}?game={result.game_id}", _("Void the game")))
        if result.player.user_id:
            links.append((f"{bar}?player={result.player.name}", _("Bar the player")))
        return format_html_join(" ", '<a href="{}">{}</a>', links)


class RulingAdmin(admin.ModelAdmin[Any]):
    """Adding imposes a ruling, and deleting lifts it. Django's admin log keeps both."""

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(
        self, request: HttpRequest, obj: Any, form: ModelForm[Any], change: bool
    ) -> None:
        obj.made_by = request.user
        moderation.impose(obj)

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        return super().log_addition(request, obj, obj.reason)

    def delete_model(self, request: HttpRequest, obj: Void | Bar) -> None:
        moderation.lift(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for ruling in queryset:
            moderation.lift(ruling)


@admin.register(Void)
class VoidAdmin(RulingAdmin):
    form = VoidForm
    list_display = ["__str__", "reason", "made_by", "made_at", "link"]
    list_select_related = ["made_by"]

    @admin.display(description=_("game"))
    def link(self, void: Void) -> str:
        url = reverse("game", args=[void.game_id])
        return format_html('<a href="{}">{}</a>', url, _("See the game"))


@admin.register(Bar)
class BarAdmin(RulingAdmin):
    form = BarForm
    list_display = ["player", "reason", "made_by", "made_at"]
    list_select_related = ["player__user", "made_by"]
