from django.urls import path

from coach import views

urlpatterns = [
    path("games/<game:game_id>/teach/", views.switch, name="teach"),
    path("calculator/", views.calculator, name="calculator"),
    path("api/v1/advice/", views.advice, name="advice"),
    path("api/v1/solving/", views.progress, name="solving"),
]
