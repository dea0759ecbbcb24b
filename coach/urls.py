from django.urls import path

from coach.views import advice, calculator, teaching

urlpatterns = [
    path("games/<game:game_id>/teach/", teaching.switch, name="teach"),
    path("calculator/", calculator.page, name="calculator"),
    path("api/v1/advice/", advice.advice, name="advice"),
]
