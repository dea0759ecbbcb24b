from django.urls import path

import games.urls  # noqa: F401  (It registers the converter for game ids.)
from reviews.views import api

urlpatterns = [
    path("api/v1/games/<game:game_id>/review/", api.review, name="review-api"),
]
