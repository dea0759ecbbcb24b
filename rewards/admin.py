from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.utils import display_for_value, label_for_field, lookup_field
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.search import in_any_case
from core.admin_parts import OnlyChangesAdmin
from core.forms import OnlyChanges
from rewards import selectors, services
from rewards.forms import ClipForm
from rewards.models import Audience, Clip, Feature

_FIGURES = ("views", "completions", "completion_rate")


class AudienceAdmin(OnlyChangesAdmin):
    @admin.display(description=_("watched to the end"))
    def completion_rate(self, shown: Audience) -> str:
        return f"{shown.completions / shown.views:.0%}" if shown.views else "–"


@admin.register(Clip)
class ClipAdmin(AudienceAdmin):
    form = ClipForm
    search_fields = (in_any_case("title"), "sponsor_url")

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        figures = ("seconds", "first_day", "last_day", *_FIGURES)
        self.list_display = ["title", "state", *map(self._labelled, figures)]

    def _labelled(self, name: str) -> Callable[[Clip], str]:
        """A phone shows no heading above a figure, so each brings its own."""
        label = capfirst(str(label_for_field(name, Clip, self)))

        @admin.display(description=label, ordering=None if hasattr(self, name) else name)
        def cell(clip: Clip) -> str:
            value = display_for_value(lookup_field(name, clip, self)[2], "–")
            return format_html('<span class="own-heading">{}: </span>{}', label, value)

        return cell

    def get_readonly_fields(self, request: HttpRequest, obj: Clip | None = None) -> tuple[str, ...]:
        return ("preview", "state", *_FIGURES) if obj else ()

    def get_fields(self, request: HttpRequest, obj: Clip | None = None) -> list[Any]:
        # Shown read-only, the file would be a link to an address that the site doesn't serve.
        may_edit = obj is None or self.has_change_permission(request, obj)
        left_out = () if may_edit else ("file", "awaits_video")
        return [name for name in super().get_fields(request, obj) if name not in left_out]

    def save_model(self, request: HttpRequest, obj: Clip, form: ClipForm, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and "file" in form.changed_data:
            said = gettext("The video is replaced. Length in seconds: %(seconds)d.")
            messages.info(request, said % {"seconds": obj.seconds})

    @admin.display(description=_("preview"))
    def preview(self, clip: Clip) -> str:
        player = '<video src="{}" width="280" controls playsinline preload="metadata"></video>'
        # After a refusal `clip` holds the upload, which was not stored.
        return format_html(player, Clip.objects.get(pk=clip.pk).video_url)

    @admin.display(description=_("today"))
    def state(self, clip: Clip) -> str:
        today = timezone.localdate()
        if clip.is_paused:
            return gettext("Paused")
        if clip.first_day and today < clip.first_day:
            return gettext("Not begun")
        if clip.last_day and today > clip.last_day:
            return gettext("Ended")
        return gettext("Showing") if selectors.is_switched_on() else gettext("Extra roll is off")


@admin.register(Feature)
class FeatureAdmin(AudienceAdmin):
    form = OnlyChanges
    readonly_fields = _FIGURES
    fieldsets = (
        (None, {"fields": ["is_on"]}),
        (_("Hops’s tips, which play when no clip is showing"), {"fields": _FIGURES}),
    )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one row, so the list leads straight to it."""
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        return redirect("admin:rewards_feature_change", services.ensure_feature().pk)

    def response_change(self, request: HttpRequest, obj: Feature) -> HttpResponse:
        """Django would say that "the on or off" was changed."""
        is_on = selectors.is_switched_on()
        messages.success(request, _("Extra roll is on") if is_on else _("Extra roll is off"))
        return redirect("admin:rewards_feature_change", obj.pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Feature | None = None) -> bool:
        return False
