"""Events, for staff to rename or close. Dice and secrets are never shown here."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.search import in_any_case
from core.admin_parts import OnlyChangesAdmin, tags
from core.forms import LineField, OnlyChanges
from core.house_rules import rules_title
from events.limits import MAX_TITLE_LENGTH
from events.models import Event, Presence
from events.services import organising


class EventChangeForm(OnlyChanges):
    title = LineField(label=_("Title"), max_length=MAX_TITLE_LENGTH)
    end_now = forms.BooleanField(
        label=_("End it now"),
        required=False,
        help_text=_("Games under way count as 0, and no more rounds open. It can’t be undone."),
    )


@admin.register(Event)
class EventAdmin(OnlyChangesAdmin):
    form = EventChangeForm
    actions = None
    list_display = ["title", "organiser", "sheet", "round_count", "players", "ends_at", "state"]
    list_select_related = ["organiser__user"]
    search_fields = [
        "id__exact",
        in_any_case("title"),
        in_any_case("organiser__user__username"),
    ]
    ordering = ["-created_at"]
    readonly_fields = ["organiser", "sheet", "round_count", "players", "starts_at", "ends_at"]
    fields = ["title", *readonly_fields, "end_now"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        present = Count("entrants", filter=Q(entrants__presence=Presence.IN))
        events: QuerySet[Event] = super().get_queryset(request)
        return events.annotate(present=present)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter on related columns too, such as a round's secret."""
        return False

    def view_on_site(self, event: Event) -> str:
        return event.get_absolute_url()

    def save_model(self, request: HttpRequest, obj: Event, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.cleaned_data["end_now"]:
            organising.close(obj)

    @admin.display(description=_("Sheet"))
    def sheet(self, event: Event) -> str:
        return rules_title(event.rules)

    @admin.display(description=_("players"), ordering="present")
    def players(self, event: Any) -> int:
        return int(event.present)

    @admin.display(description=_("State"), empty_value="")
    def state(self, event: Event) -> str:
        return tags("" if event.has_ended else _("Running"), tone="good")
