from django.contrib import admin
from django.urls import include, path

from yatzy_site import error_pages

urlpatterns = [
    path("", include("games.urls")),
    path("", include("pages.urls")),
    path("", include("leaderboards.urls")),
    path("", include("daily.urls")),
    path("", include("reviews.urls")),
    path("", include("scorepad.urls")),
    path("", include("coach.urls")),
    path("", include("rewards.urls")),
    path("", include("accounts.urls")),
    path("", include("rulings.urls")),
    path("admin/", admin.site.urls),
]

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error
