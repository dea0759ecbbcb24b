"""The way from a finished table to its review."""

from django.urls import reverse

from core.jinja import render
from games.models import Game, Status
from games.presenters.table import Addition
from yatzy.solver import has_table


def addition(game: Game, seats: tuple[int, ...]) -> Addition | None:
    if game.status != Status.FINISHED or not has_table(game.rules):
        return None
    url = reverse("review", args=[game.id])
    return Addition(ending=render("reviews/table_link.jinja", url=url))
