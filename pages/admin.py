"""The operator's own: one form, for the one row."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from core import branding
from core.admin_parts import OwnPagesAdmin
from core.models import OwnSite
from core.requests import posted
from pages.own_site.forms import OwnSiteForm

_THE_ROW = 1


@admin.register(OwnSite)
class OwnSiteAdmin(OwnPagesAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [path("", self.for_viewers(self.edit), name="core_ownsite_changelist")]

    def edit(self, request: HttpRequest) -> HttpResponse:
        """Not Django's own form, which would read the picture inside a transaction."""
        may_change = self.has_change_permission(request)
        if request.method == "POST" and not may_change:
            raise PermissionDenied
        site = OwnSite.objects.defer("logo").first() or OwnSite(pk=_THE_ROW)
        form = OwnSiteForm(posted(request), request.FILES or None, instance=site)
        if form.is_valid():
            self._save(request, site, form.changes)
            messages.success(request, _("Your settings are saved."))
            return redirect(request.path)
        title = capfirst(self.opts.verbose_name)
        return self.page(request, "own_site", form=form, title=title, may_change=may_change)

    def _save(self, request: HttpRequest, site: OwnSite, changes: dict[str, Any]) -> None:
        with transaction.atomic():
            OwnSite.objects.get_or_create(pk=_THE_ROW)
            if changes:
                OwnSite.objects.update(**changes)
                self.log_change(request, site, [{"changed": {"fields": sorted(changes)}}])
        branding.renew()
