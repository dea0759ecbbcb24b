"""Arranging stored games."""

from dataclasses import replace

from games.models import Game
from games.services import play
from games.services.play import apply_move
from yatzy import bots
from yatzy.moves import move_for
from yatzy.sheet import Sheet


def stored(game):
    return Game.objects.get(pk=game.pk)


def arrange(game, *, sheets=None, **turn):
    """Put a game in a position: `sheets` by seat, and fields of the turn such as `dice`.

    The game's record no longer replays after this.
    """
    game = stored(game)
    state = game.state
    seats = list(state.seats)
    for index, filled in (sheets or {}).items():
        seats[index] = replace(seats[index], sheet=Sheet.of(game.rules, filled))
    if turn.get("dice"):
        turn = {"throws": 1, "rolls_left": 2} | turn
    game.state = replace(state, seats=tuple(seats), turn=replace(state.turn, **turn))
    game.save()
    return game


def all_but(rules, *open_boxes, points=0):
    return {box.key: points for box in rules.boxes if box.key not in open_boxes}


def play_out(game, level="easy", until=lambda state: False):
    """Make every seat's moves as a bot of this level would, until the end or `until(state)`."""
    with play.locked(game.pk) as game:
        while not game.is_over and not until(game.state):
            apply_move(game, move_for(game.state, bots.choose(level, game.state.position)))
    return game
