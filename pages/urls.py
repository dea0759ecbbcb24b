from django.urls import include, path

from pages import home_screen, robots, views
from pages.own_site import views as own_site

urlpatterns = [
    path("", views.home, name="home"),
    path("your-games/", views.your_games, name="your-games"),
    path("rules/", views.rules_page, name="rules"),
    path("rules/<slug:key>/", views.rules_page, name="rules"),
    path("about/", own_site.about, name="about"),
    path("logo/<slug:digest>/<slug:size>.png", own_site.picture, name="logo"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("robots.txt", robots.robots_txt),
    path("favicon.ico", home_screen.favicon),
    # At the root, because a service worker reaches only what lies below it.
    path("service-worker.<slug:language>.js", home_screen.service_worker),
    path("offline/<slug:language>/", home_screen.offline, name="offline"),
    path("me/", views.own_profile, name="own-profile"),
    path("players/<str:username>/", views.profile, name="profile"),
    path("", include("pages.personal_data.urls")),
]
