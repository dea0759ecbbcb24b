"""The way from a finished game around one device to its page in the book."""

from django.urls import reverse

from core.jinja import render
from games.models import Game, Status
from games.presenters.table import Addition


def addition(game: Game, seats: tuple[int, ...]) -> Addition | None:
    if not (seats and game.status == Status.FINISHED and game.setup.on_one_device):
        return None
    url = reverse("book-night", kwargs={"handle": game.id})
    return Addition(ending=render("book/table_link.jinja", url=url))
