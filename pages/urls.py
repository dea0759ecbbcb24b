from django.urls import include, path

from pages.views import home, rules

urlpatterns = [
    path("", home.home, name="home"),
    path("rules/", rules.rules_page, name="rules"),
    path("rules/<slug:key>/", rules.rules_page, name="rules"),
    path("", include("pages.profile.urls")),
    path("", include("pages.personal_data.urls")),
]
