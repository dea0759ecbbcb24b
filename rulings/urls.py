"""Reporting a player, and the admin's addresses of release 0.1.0, with three lists of rulings."""

from typing import cast

from django.contrib import admin
from django.urls import path
from django.views.generic import RedirectView

from core.requests import View
from rulings.admin import RulingAdmin
from rulings.models import Kind, Ruling
from rulings.reports import views

_admin = cast(RulingAdmin, admin.site.get_model_admin(Ruling))
_log = RedirectView.as_view(pattern_name="admin:rulings_ruling_changelist", query_string=True)
_PAGES: dict[str, View] = {
    "": _admin.former_list,
    "add/": _admin.impose,
    "<int:number>/": _admin.former_address,
    "<int:number>/<slug:page>/": _admin.former_address,
}

urlpatterns = [
    path("players/<str:username>/report/", views.report_member, name="report-member"),
    path("games/<game:game_id>/report/", views.report_at_table, name="report-at-table"),
    path("admin/daily/ruling/", _log),
    *(
        path(f"admin/leaderboards/{kind}/{page}", _admin.for_viewers(view), {"kind": kind})
        for kind in Kind
        for page, view in _PAGES.items()
    ),
]
