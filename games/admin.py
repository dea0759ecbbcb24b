"""Games, to look up and no more. Dice, moves, sheets and secrets are never shown here."""

from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.search import in_any_case
from core.admin_parts import tags
from core.house_rules import rules_title
from games.models import Game, Seat


class ReadOnly:
    """For rows that only services may write."""

    list_filter: ClassVar[Any]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter on any column, and ?secret__startswith= would spell out a secret."""
        return lookup.removesuffix("__exact") in self.list_filter


class SeatInline(ReadOnly, admin.TabularInline[Seat, Game]):
    model = Seat
    verbose_name_plural = _("players")
    fields = ["name", "bot", "assisted", "total", "place"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("games.view_game")


class GameAdmin(ReadOnly, admin.ModelAdmin[Game]):
    """`rulings` registers it, with the voids marked."""

    list_display = ["id", "players", "sheet", "mode", "status", "remarks", "created_at"]
    list_filter = ["status", "mode", "rated"]
    search_fields = ["id__exact", in_any_case("seats__name")]
    ordering = ["-created_at"]
    fields = ["id", "sheet", "mode", "status", "pace", "remarks", "started_at", "finished_at"]
    readonly_fields = ["sheet", "remarks"]
    inlines = [SeatInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).defer("secret", "snapshot").prefetch_related("seats")

    def view_on_site(self, game: Game) -> str:
        return game.get_absolute_url()

    @admin.display(description=_("Sheet"), ordering="rules_key")
    def sheet(self, game: Game) -> str:
        return rules_title(game.rules)

    @admin.display(description=_("Remarks"), ordering="rated", empty_value="")
    def remarks(self, game: Game) -> str:
        return tags(_("Rated") if game.rated else "", tone="good")

    @admin.display(description=_("players"))
    def players(self, game: Game) -> str:
        return ", ".join(seat.display_name for seat in game.seating)
