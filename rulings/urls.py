"""The admin's addresses of release 0.1.0, which had three lists of rulings."""

from typing import cast

from django.contrib import admin
from django.urls import path
from django.views.generic import RedirectView

from core.requests import View
from rulings.admin import RulingAdmin
from rulings.models import Kind, Ruling

_admin = cast(RulingAdmin, admin.site.get_model_admin(Ruling))
_log = RedirectView.as_view(pattern_name="admin:rulings_ruling_changelist", query_string=True)
_PAGES: dict[str, View] = {
    "": _admin.former_list,
    "add/": _admin.impose,
    "<int:number>/": _admin.former_address,
    "<int:number>/<slug:page>/": _admin.former_address,
}

urlpatterns = [
    path("admin/daily/ruling/", _log),
    *(
        path(f"admin/leaderboards/{kind}/{page}", _admin.for_viewers(view), {"kind": kind})
        for kind in Kind
        for page, view in _PAGES.items()
    ),
]
