"""What a voided game's players and watchers are told."""

from django.utils.html import format_html
from django.utils.translation import gettext as _

from core.jinja import render
from games.models import Game, Mode
from games.presenters.table import Addition
from rulings import selectors


def void_in_words(game: Game, *, is_seated: bool) -> str:
    """Empty if the game is not void. Only its players are given the reason."""
    void = selectors.void_of(game.id)
    if void is None:
        return ""
    words, why = (
        _("Staff have voided this game, so it counts for nothing."),
        _("Their reason: %(reason)s"),
    )
    if game.mode == Mode.EVENT:  # Its organiser may have done it.
        words, why = (
            _("This attempt has been voided, so it counts as 0."),
            _("The reason: %(reason)s"),
        )
    return f"{words} {why % {'reason': void.reason}}" if is_seated else words


def addition(game: Game, seats: tuple[int, ...]) -> Addition | None:
    # Only a game with a close can be voided during play, so other moves are spared the query.
    if not (game.is_over or game.closes_at):
        return None
    words = void_in_words(game, is_seated=bool(seats) and game.is_over)
    if not words:
        return None
    if not game.is_over:
        return Addition(line=format_html("<strong>{}</strong>", words), spoken=words)
    return Addition(ending=render("rulings/ending.jinja", words=words), spoken=words)
