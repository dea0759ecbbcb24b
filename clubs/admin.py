"""Clubs, for staff to rename or close. Their links and tables are never shown here."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.search import in_any_case
from clubs.forms import club_name_field
from clubs.models import Club
from clubs.services import running
from core.admin_parts import OnlyChangesAdmin, tags
from core.forms import OnlyChanges


class ClubChangeForm(OnlyChanges):
    name = club_name_field()
    close_now = forms.BooleanField(
        label=_("Close the club"),
        required=False,
        help_text=_("Its events end, and its tables are gone for everyone. It can’t be undone."),
    )


@admin.register(Club)
class ClubAdmin(OnlyChangesAdmin):
    form = ClubChangeForm
    actions = None
    view_on_site = False
    list_display = ["name", "owner", "members", "created_at", "state"]
    list_select_related = ["owner__user"]
    search_fields = ["key__exact", in_any_case("name"), in_any_case("owner__user__username")]
    ordering = ["-created_at"]
    readonly_fields = ["owner", "members", "created_at", "state"]
    fields = ["name", *readonly_fields, "close_now"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        clubs: QuerySet[Club] = super().get_queryset(request)
        return clubs.annotate(size=Count("memberships"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter on any column, such as the link's token."""
        return False

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.cleaned_data["close_now"]:
            running.close(obj)

    @admin.display(description=_("members"), ordering="size")
    def members(self, club: Any) -> int:
        return int(club.size)

    @admin.display(description=_("State"), empty_value="")
    def state(self, club: Club) -> str:
        return tags(_("Closed") if club.closed_at else "")
