from django.urls import path

from puzzles import views

urlpatterns = [
    path("puzzles/", views.front, name="puzzles"),
    path("puzzles/next/", views.next_puzzle, name="next-puzzle"),
    path("puzzles/mine/", views.next_own, name="own-puzzles"),
    path("puzzles/mine/<game:game_id>/<move>/", views.own, name="own-puzzle"),
    path("puzzles/<slug:puzzle_id>/", views.puzzle, name="puzzle"),
    path("games/<game:game_id>/review/try/<move>/", views.try_again, name="try-again"),
]
