"""Whether positions that are given some chance are won that often, in games for two."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from math import sqrt
from typing import NamedTuple

import numpy as np

from yatzy.dice import DiceSource, Throw, dice_from
from yatzy.position import Choice, Fill, Keep, Position
from yatzy.rules import THROWS_PER_TURN, Rules
from yatzy.sheet import Sheet
from yatzy.solver.lattice import lattice_of
from yatzy.solver.shelf import table_for
from yatzy.solver.turn import TurnValues
from yatzy.winning import Rival, win_advice
from yatzy.winning.advice import SEARCHED_BOXES, WinAdvice
from yatzy.winning.sweeps import keep_values, keeps_of

TENTHS = 10
_EARLY_STAGES = 3

Chooser = Callable[[Position], Choice]


class Forecast(NamedTuple):
    """For the player who was ahead. The other's is its mirror image."""

    stage: int
    chance: float
    won: float


class Cell(NamedTuple):
    positions: int
    given: float
    won: float
    standard_error: float
    """Of `won - given`, allowing for the positions that come from one game."""


def stages_of(rules: Rules) -> list[range]:
    """The turns of each stage, from 0. The last stage is the turns that are played to win."""
    early = len(rules.boxes) - SEARCHED_BOXES
    starts = [round(early * stage / _EARLY_STAGES) for stage in range(_EARLY_STAGES + 1)]
    return list(map(range, starts, [*starts[1:], len(rules.boxes)]))


def forecasts(rules: Rules, secret: bytes) -> list[Forecast]:
    """Both players play for the mean, and their last two turns to win.

    Every position of the last stage counts, and of each other stage those of one turn, by lot.
    """
    players, source, lots = [Rival(Sheet.of(rules))] * 2, dice_from(secret), hashlib.sha256(secret)
    firsts_chances = []
    for (stage, turns), lot in zip(enumerate(stages_of(rules)), lots.digest(), strict=False):
        seats_turns = [0, 1] * len(turns)
        for number, seat in enumerate(seats_turns):
            player, is_last = players[seat], stage == _EARLY_STAGES
            throws = THROWS_PER_TURN + player.saved
            advise = cache(partial(win_advice, rivals=[players[1 - seat]], throws=throws))
            choose = partial(_to_win, advise) if is_last else for_the_mean(player)
            positions, players[seat] = play_turn(player, seat, choose, source)
            if is_last or number == lot % len(seats_turns):
                chances = (advise(position).chance for position in positions)
                firsts_chances += [(stage, 1 - chance if seat else chance) for chance in chances]
    first, second = (player.sheet.total for player in players)
    won = (first > second) + (first == second) / 2
    return [
        Forecast(stage, chance, won) if chance >= 1 / 2 else Forecast(stage, 1 - chance, 1 - won)
        for stage, chance in firsts_chances
    ]


def cells(games: Iterable[list[Forecast]]) -> dict[tuple[int | None, int], Cell]:
    """By stage and tenth. The stage None is all of them."""
    by_game: defaultdict[tuple[int | None, int], list[np.ndarray]] = defaultdict(list)
    for game in games:
        sums: defaultdict[tuple[int | None, int], np.ndarray] = defaultdict(lambda: np.zeros(3))
        for stage, chance, won in game:
            tenth = min(int(chance * TENTHS), TENTHS - 1)
            for key in (stage, tenth), (None, tenth):
                sums[key] += (1, chance, won)
        for cell, found in sums.items():
            by_game[cell].append(found)
    return {key: _cell(*np.array(rows).T) for key, rows in by_game.items()}


def _cell(counts: np.ndarray, given: np.ndarray, won: np.ndarray) -> Cell:
    count = counts.sum()
    misses = won - given - counts * (won - given).sum() / count
    return Cell(int(count), given.sum() / count, won.sum() / count, sqrt(misses @ misses) / count)


def play_turn(
    player: Rival, seat: int, choose: Chooser, source: DiceSource
) -> tuple[list[Position], Rival]:
    """The turn's positions, and the player after it."""
    sheet = player.sheet
    positions = [Position(sheet, (), THROWS_PER_TURN + player.saved)]
    choice: Choice = Keep(())
    while isinstance(choice, Keep):
        throw = Throw("", seat, sheet.turns_played, len(positions) - 1)
        thrown = source(throw, sheet.rules.dice - len(choice.faces))
        dice = tuple(sorted(choice.faces + thrown))
        positions.append(Position(sheet, dice, positions[-1].rolls_left - 1))
        choice = choose(positions[-1])
    last = positions[-1]
    return positions, Rival(sheet.fill(choice.box, last.dice), last.throws_to_save)


def for_the_mean(player: Rival) -> Chooser:
    """Hard's choices in this turn. Valuing the turn only once makes them several times as fast."""
    rules, rethrows = player.sheet.rules, THROWS_PER_TURN - 1 + player.saved
    lattice = lattice_of(rules.dice)
    by_box = TurnValues(Position(player.sheet, (), rethrows), table_for(rules)).by_box()
    keeps = [values.copy() for values in keep_values(lattice, by_box.max(axis=1).T, rethrows)]

    def valued(position: Position) -> Iterator[tuple[float, Choice]]:
        roll = lattice.node[position.dice] - lattice.first_roll
        fills = by_box[position.throws_to_save, :, roll]
        yield fills.max(), Fill(rules.boxes[fills.argmax()].key)
        if position.rolls_left:
            choices, nodes = keeps_of(rules.dice, position.dice)
            values = keeps[position.rolls_left - 1].take(nodes)
            yield values.max(), choices[values.argmax()]

    return lambda position: max(valued(position), key=lambda move: move[0])[1]


def _to_win(advise: Callable[[Position], WinAdvice], position: Position) -> Choice:
    return advise(position).best
