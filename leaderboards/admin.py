from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.search import player_names
from core.admin_parts import tags
from games.admin import ReadOnly
from leaderboards.models import Result, Unranked
from rulings.selectors import is_barred, is_void
from yatzy.rules import RULES


@admin.register(Result)
class ResultAdmin(ReadOnly, admin.ModelAdmin[Result]):
    """Where staff find a suspect score."""

    list_display = ["who", "total", "remarks", "sheet", "mode", "day", "links"]
    list_display_links = None
    list_filter = ["mode", "unranked"]
    list_select_related = ["player__user"]
    search_fields = [*player_names("player__"), "game__id__exact"]
    fields = ["player", "rules_key", "mode", "total", "unranked"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        return Result.objects.dated().annotate(
            is_void=is_void("game"), is_barred=is_barred("player")
        )

    @admin.display(description=_("Player"), ordering="player")
    def who(self, result: Result) -> str:
        if result.player.user_id or not result.player.name:
            return str(result.player)
        return gettext("%(name)s (guest)") % {"name": result.player.name}

    @admin.display(description=_("Remarks"), ordering="unranked", empty_value="")
    def remarks(self, result: Any) -> str:
        unranked = "" if result.unranked == Unranked.VOID else result.get_unranked_display()
        rulings = tags(
            _("Voided") if result.is_void else "", _("Barred") if result.is_barred else ""
        )
        return format_html_join(" ", "{}", [(part,) for part in (rulings, unranked) if part])

    @admin.display(description=_("sheet"), ordering="rules_key")
    def sheet(self, result: Result) -> str:
        return gettext(RULES[result.rules_key].name)

    @admin.display(description=_("Day"), ordering="finished_at")
    def day(self, result: Result) -> str:
        return date_format(result.day, gettext("j M Y"))

    @admin.display(description=_("actions"))
    def links(self, result: Any) -> str:
        links = [(reverse("game", args=[result.game_id]), _("See the game"))]
        if not result.is_void:
            url = reverse("admin:rulings_ruling_void", query={"game": result.game_id})
            links.append((url, _("Void the game")))
        if result.player.user_id and not result.is_barred:
            url = reverse("admin:rulings_ruling_bar", query={"player": result.player.name})
            links.append((url, _("Bar the player")))
        return format_html_join(" ", '<a href="{}">{}</a>', links)
