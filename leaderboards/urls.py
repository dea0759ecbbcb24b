from django.urls import path

from leaderboards import views

urlpatterns = [
    path("leaderboards/", views.overview, name="leaderboards"),
    path("leaderboards/ratings/", views.ratings, name="ratings"),
    path("leaderboards/<slug:rules_key>/<slug:period>/", views.high_scores, name="high-scores"),
]
