from django.urls import path, register_converter

from leaderboards import views
from leaderboards.seasons import SeasonConverter

register_converter(SeasonConverter, "season")

urlpatterns = [
    path("leaderboards/", views.overview, name="leaderboards"),
    path("leaderboards/ratings/", views.ratings, name="ratings"),
    path("leaderboards/accuracy/", views.accuracy, name="accuracy"),
    path("leaderboards/streaks/", views.streaks, name="streaks"),
    path("leaderboards/champions/", views.champions, name="champions"),
    path("leaderboards/seasons/", views.one_season, name="seasons"),
    path("leaderboards/seasons/<season:season>/", views.one_season, name="season"),
    path("leaderboards/<slug:rules_key>/mean/", views.means, name="means"),
    path("leaderboards/<slug:rules_key>/<slug:period>/", views.high_scores, name="high-scores"),
]
