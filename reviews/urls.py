from django.urls import include, path

from reviews.views import api, pages

_page_patterns = [
    path("", pages.review, name="review"),
    path("frame/", pages.frame, name="review-frame"),
    path("try/<move>/", pages.try_again, name="try-again"),
]
urlpatterns = [
    path("games/<game:game_id>/review/", include(_page_patterns)),
    path("api/v1/games/<game:game_id>/review/", api.review),
]
