from django.urls import include, path

from scorepad.views import changes, pages

_pad_patterns = [
    path("", pages.page, name="scorepad"),
    path("draft/", pages.draft),
    path("qr.svg", pages.qr_code),
    path("write/", changes.write),
    path("erase/", changes.erase),
    path("move/", changes.move),
    path("undo/", changes.undo),
    path("names/", changes.players),
    path("again/", changes.play_again),
    path("delete/", changes.delete),
]
urlpatterns = [
    path("scorepad/", pages.home, name="scorepads"),
    path("scorepad/blank/<slug:rules_key>/", pages.blank_sheet, name="blank-sheet"),
    path("scorepad/<game:pad_id>/", include(_pad_patterns)),
]
