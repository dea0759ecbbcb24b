from django.urls import path

from rewards import views

urlpatterns = [
    path("games/<game:game_id>/extra-roll/", views.watch, name="extra-roll"),
    path("games/<game:game_id>/extra-roll/start/", views.start, name="extra-roll-start"),
    path("games/<game:game_id>/extra-roll/claim/", views.claim, name="extra-roll-claim"),
]
