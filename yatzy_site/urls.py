from django.contrib import admin
from django.urls import include, path

from core import errors

urlpatterns = [
    path("", include("games.urls")),
    path("", include("pages.urls")),
    path("", include("houses.urls")),
    path("", include("leaderboards.urls")),
    path("", include("daily.urls")),
    path("", include("notices.urls")),
    path("", include("friends.urls")),
    path("", include("events.urls")),
    path("", include("clubs.urls")),
    path("", include("puzzles.urls")),
    path("", include("reviews.urls")),
    path("", include("scorepad.urls")),
    path("", include("book.urls")),
    path("", include("coach.urls")),
    path("", include("rewards.urls")),
    path("", include("accounts.urls")),
    path("", include("rulings.urls")),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
