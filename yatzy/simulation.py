"""Whole games played by bots."""

from collections.abc import Iterator, Sequence

from yatzy import bots
from yatzy.dice import dice_from
from yatzy.game import Game
from yatzy.moves import Move, move_for, play
from yatzy.rules import Rules


def bot_moves(rules: Rules, levels: Sequence[str], secret: bytes) -> Iterator[tuple[Move, Game]]:
    """Play a game with a bot of each level, yielding every move and the game after it."""
    game, source = Game.new(rules, [True] * len(levels)), dice_from(secret)
    while not game.is_over:
        move = move_for(game, bots.choose(levels[game.turn.seat], game.position))
        game = play(game, move, source)
        yield move, game


def bot_game(rules: Rules, levels: Sequence[str], secret: bytes) -> Game:
    *_, (_, finished) = bot_moves(rules, levels, secret)
    return finished
