from django.urls import include, path

from reviews import views

_page_patterns = [
    path("", views.review, name="review"),
    path("frame/", views.frame, name="review-frame"),
]
urlpatterns = [
    path("games/<game:game_id>/review/", include(_page_patterns)),
    path("api/v1/games/<game:game_id>/review/", views.api_review),
]
