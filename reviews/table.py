"""The way from a finished table to its review."""

from django.template.loader import render_to_string

from games.hooks import Addition
from games.models import Game, Status


def addition(game: Game, seats: tuple[int, ...]) -> Addition | None:
    if game.status != Status.FINISHED:
        return None
    return Addition(ending=render_to_string("reviews/table_link.html", {"game_id": game.id}))
