from django.urls import path

from pages.personal_data import views

urlpatterns = [
    path("privacy/", views.privacy, name="privacy"),
    path("accounts/guest-games/", views.guest_games, name="guest-games"),
    path("accounts/download/everything.json", views.everything, name="download-everything"),
    path("accounts/download/games.csv", views.games, name="download-games"),
]
