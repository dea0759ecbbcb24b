from django.urls import include, path

from scorepad.views import blank, changes, home, pad, players

_pad_patterns = [
    path("", pad.page, name="scorepad"),
    path("draft/", pad.draft),
    path("qr.svg", pad.qr_code),
    path("write/", changes.write),
    path("erase/", changes.erase),
    path("move/", changes.move),
    path("undo/", changes.undo),
    path("names/", players.players),
    path("again/", changes.play_again),
    path("delete/", changes.delete),
]
urlpatterns = [
    path("scorepad/", home.home, name="scorepads"),
    path("scorepad/blank/<slug:rules_key>/", blank.blank_sheet, name="blank-sheet"),
    path("scorepad/<game:pad_id>/", include(_pad_patterns)),
]
