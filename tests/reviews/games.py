"""Stored games with known dice."""

import hashlib

from games.models import Mode
from games.services import creation, play
from games.services.play import apply_move
from reviews.services import ensure_review
from tests.reviews.records import bot
from yatzy.rules import CLASSIC


def finished(*people, levels=("easy",), seed=0, rules=CLASSIC, mode=None, moves=None, **fields):
    """Seats are played at these levels, or by `moves(state)`. Bots take those left over."""
    seats = [creation.person(person.player) for person in people]
    seats += creation.bots(len(levels) - len(seats), levels[-1])
    game = creation.create_game(
        rules=rules,
        mode=mode or (Mode.BOTS if seats[1:] else Mode.SOLO),
        seats=seats,
        secret=hashlib.sha256(bytes([seed])).hexdigest(),
        **fields,
    )
    with play.locked(game.pk) as game:
        while not game.is_over:
            apply_move(game, (moves or bot(*levels))(game.state))
    return game


def page_url(game, rest=""):
    return f"/games/{game.pk}/review/{rest}"


def api_url(game):
    return f"/api/v1/games/{game.pk}/review/"


def review_for(game):
    return ensure_review(game).review
