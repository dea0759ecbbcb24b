"""What the admin's pages share, in every app."""

from typing import Any, ClassVar

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.html import format_html_join
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from core.requests import View


def tags(*words: StrOrPromise, tone: str = "alert") -> str:
    """Leaves out those that are empty."""
    shown = ((tone, word) for word in words if word)
    return format_html_join(" ", '<span class="tag is-{}">{}</span>', shown)


class ConditionFilter(admin.SimpleListFilter):
    title = _("kind")
    parameter_name = "kind"
    CONDITIONS: ClassVar[dict[str, tuple[StrOrPromise, Q]]]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(key, label) for key, (label, _condition) in self.CONDITIONS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        chosen = self.CONDITIONS.get(self.value() or "")
        return queryset.filter(chosen[1]) if chosen else queryset


class OnlyChangesAdmin(admin.ModelAdmin[Any]):
    """For an admin whose form for changes is an `OnlyChanges`."""

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changes if change else None)


class OwnPagesAdmin(admin.ModelAdmin[Any]):
    """Has only the pages that it lists. Django's generic forms and filters reach every column."""

    actions = None
    show_facets = admin.ShowFacets.NEVER

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in {getattr(kind, "parameter_name", None) for kind in self.list_filter}

    def route(self, pattern: str, view: View, name: str, **arguments: Any) -> URLPattern:
        full_name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        return path(pattern, self.for_viewers(view), arguments, name=full_name)

    def for_viewers(self, view: View) -> View:
        """A page for staff who may view this model."""

        def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if not self.has_view_permission(request):
                raise PermissionDenied
            return view(request, **arguments)

        return self.admin_site.admin_view(checked)

    def listing(self, request: HttpRequest) -> HttpResponse:
        return self.changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        request.current_app = self.admin_site.name
        context = self.admin_site.each_context(request) | {"opts": self.opts} | context
        return TemplateResponse(request, f"admin/{self.opts.app_label}/{template}.html", context)
