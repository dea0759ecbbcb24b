from django.urls import include, path

from scorepad import views

_pad_patterns = [
    path("", views.page, name="scorepad"),
    path("draft/", views.draft),
    path("qr.svg", views.qr_code),
    path("write/", views.write),
    path("erase/", views.erase),
    path("move/", views.move),
    path("undo/", views.undo),
    path("names/", views.players),
    path("chances/", views.show_chances),
    path("again/", views.play_again),
    path("delete/", views.delete),
]
urlpatterns = [
    path("scorepad/", views.home, name="scorepads"),
    path("scorepad/blank/<slug:rules_key>/", views.blank_sheet, name="blank-sheet"),
    path("scorepad/<game:pad_id>/", include(_pad_patterns)),
]
