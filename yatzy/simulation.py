"""Whole games played by bots."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple, Self

from yatzy import bots
from yatzy.dice import dice_from
from yatzy.game import Game
from yatzy.moves import Move, move_for, play
from yatzy.rules import Rules
from yatzy.winning import rivals_in


class Estimate(NamedTuple):
    mean: float
    standard_error: float

    @classmethod
    def of(cls, samples: Iterable[float]) -> Self:
        """From two samples or more."""
        values = list(samples)
        return cls(fmean(values), stdev(values) / sqrt(len(values)))


def bot_moves(rules: Rules, levels: Sequence[str], secret: bytes) -> Iterator[tuple[Move, Game]]:
    """Play a game with a bot of each level, yielding every move and the game after it."""
    game, source = Game.new(rules, [True] * len(levels)), dice_from(secret)
    while not game.is_over:
        choice = bots.choose(levels[game.turn.seat], game.position, rivals_in(game))
        move = move_for(game, choice)
        game = play(game, move, source)
        yield move, game


def bot_game(rules: Rules, levels: Sequence[str], secret: bytes) -> Game:
    *_, (_, finished) = bot_moves(rules, levels, secret)
    return finished


def seeded_secrets(games: int, seed: int = 0) -> Iterator[bytes]:
    return (hashlib.sha256(f"{seed}:{game}".encode()).digest() for game in range(games))


def solo_totals(rules: Rules, level: str, games: int, seed: int = 0) -> Iterator[int]:
    """The final totals of so many games alone. The same seed gives the same games."""
    for secret in seeded_secrets(games, seed):
        yield bot_game(rules, [level], secret).seats[0].sheet.total
