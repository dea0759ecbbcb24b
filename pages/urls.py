from django.urls import include, path

from pages.views import home, home_screen, rules

urlpatterns = [
    path("", home.home, name="home"),
    path("rules/", rules.rules_page, name="rules"),
    path("rules/<slug:key>/", rules.rules_page, name="rules"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("favicon.ico", home_screen.favicon),
    # At the root, because a service worker reaches only what lies below it.
    path("service-worker.<slug:language>.js", home_screen.service_worker),
    path("offline/<slug:language>/", home_screen.offline, name="offline"),
    path("", include("pages.profile.urls")),
    path("", include("pages.personal_data.urls")),
]
