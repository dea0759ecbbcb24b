"""The log of voided and restored attempts."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from daily.admin.base import OwnPagesAdmin
from daily.models import Ruling


class RulingAdmin(OwnPagesAdmin):
    list_display = ("made_at", "editor", "act", "which", "reason")
    list_display_links = None
    list_select_related = ("attempt__challenge", "attempt__player__user")

    def get_urls(self) -> list[URLPattern]:
        return [self.route("", self.listing, "changelist")]

    def listing(self, request: HttpRequest) -> HttpResponse:
        return self.changelist_view(request, {"title": self.opts.verbose_name_plural})

    # Translators: what an editor did: voided or restored.
    @admin.display(description=_("Act"))
    def act(self, ruling: Ruling) -> str:
        return ruling.act

    @admin.display(description=_("Attempt"))
    def which(self, ruling: Ruling) -> str:
        url = reverse("admin:daily_attempt_change", args=[ruling.attempt_id])
        return format_html('<a href="{}">{}</a>', url, ruling.attempt)
