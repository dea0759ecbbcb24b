"""The way from a finished table to its review."""

from django.urls import reverse

from core.jinja import render
from core.solving import Outlook, outlook
from games.models import Game, Status
from games.presenters.table import Addition


def addition(game: Game, seats: tuple[int, ...]) -> Addition | None:
    if game.status != Status.FINISHED or outlook(game.rules) is Outlook.TOO_LARGE:
        return None
    url = reverse("review", args=[game.id])
    return Addition(ending=render("reviews/table_link.jinja", url=url))
