"""Champion against Hard, on dice that every seat gets to play with."""

from statistics import fmean
from typing import NamedTuple

from yatzy import bots
from yatzy.bots import champion
from yatzy.dice import dice_from
from yatzy.game import Game
from yatzy.moves import move_for, play
from yatzy.position import Keep
from yatzy.rules import THROWS_PER_TURN, Rules
from yatzy.winning import WinAdvice, chances_in, rivals_in, win_advice, win_advice_in


class Share(NamedTuple):
    """Champion's part of the wins. Both figures have the same mean."""

    won: float
    without_luck: float
    """Less what the dice added to its chance at every throw, which is 0 on average."""


def deal(rules: Rules, players: int, secret: bytes) -> Share:
    """A game with Champion in each seat in turn. There Hard would get exactly an even share."""
    shares = [_duel(rules, players, seat, secret) for seat in range(players)]
    return Share(*map(fmean, zip(*shares, strict=True)))


def _duel(rules: Rules, players: int, seat: int, secret: bytes) -> Share:
    game, source, luck = Game.new(rules, [True] * players), dice_from(secret), 0.0
    while not game.is_over:
        is_champion = game.turn.seat == seat
        advice = _advice(game, is_champion)
        # A rival's luck comes out of the others' chances, in proportion.
        stake = 1 if is_champion else -chances_in(game)[seat] / (1 - advice.chance or 1)
        while True:
            level = "champion" if is_champion else "hard"
            choice = bots.choose(level, game.position, rivals_in(game))
            game = play(game, move_for(game, choice), source)
            if not isinstance(choice, Keep):
                break
            before, advice = advice.chances[choice], _advice(game, is_champion)
            luck += stake * (advice.chance - before)
    won = (game.places[seat] == 1) / game.places.count(1)
    return Share(won, won - luck)


def _advice(game: Game, is_champion: bool) -> WinAdvice:
    """Champion's own search is at hand, and foresees its play best."""
    if not is_champion:
        return win_advice_in(game)
    position, throws = game.position, THROWS_PER_TURN + game.mover.saved_throws
    searched = champion.searched_boxes(position)
    return win_advice(position, rivals_in(game), searched=searched, throws=throws)
