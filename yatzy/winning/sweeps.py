"""One turn on the solver's lattice, for any values of its rolls, with a last axis of states."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

import numpy as np

from yatzy.boxes import FACES, Dice
from yatzy.position import Keep
from yatzy.rules import THROWS_PER_TURN
from yatzy.solver.arrays import Floats, Integers
from yatzy.solver.lattice import Lattice, lattice_of

_STEPS_PER_POINT = 1e9


def keep_values(lattice: Lattice, fills: Floats, throws: int) -> Iterator[Floats]:
    """What each keep is worth with one throw left, then two, and so on, in one reused array.

    `fills` is each roll's best box, by roll and saved throws. Without those it has one column.
    """
    values = np.zeros((lattice.size, *fills.shape[2:]))
    for left in range(throws):
        values[lattice.first_roll :] = fills[:, min(left, fills.shape[1] - 1)]
        if left:
            lattice.choose(values)
        lattice.throw(values)
        yield values


@cache
def keeps_of(count: int, dice: Dice) -> tuple[list[Keep], Integers]:
    """Every way to throw these sorted dice again, the larger keeps first, and their nodes."""
    sizes = range(max(len(dice), 1))
    handfuls = [*dict.fromkeys(faces for size in sizes for faces in combinations(dice, size))][::-1]
    return list(map(Keep, handfuls)), np.array([lattice_of(count).node[kept] for kept in handfuls])


def final_rolls(lattice: Lattice, fills: Floats) -> Floats:
    """The chance that a plain turn ends in each roll, if it is played for the most of `fills`."""
    states = fills.shape[1]
    sweeps = keep_values(lattice, fills[:, None], THROWS_PER_TURN - 1)
    choices = [_best_keeps(lattice, values, fills) for values in sweeps]
    chances = np.zeros((lattice.size + 1, states))
    chances[0] = 1
    rolls = _thrown(lattice, chances)
    for keeps in reversed(choices):
        places = keeps * states + np.arange(states)
        kept = np.asarray(np.bincount(places.ravel(), rolls.ravel(), chances.size), float)
        rolls = _thrown(lattice, kept.reshape(chances.shape))
    return rolls


def final_rolls_with_saved_throws(lattice: Lattice, fills: Floats) -> Floats:
    """Likewise, by the throws left at the end, roll, and the saved throws at the start.

    `fills` is by roll and throws left, up to the most that the turn can have after a throw.
    """
    most_left = fills.shape[1] - 1
    sweeps = enumerate(keep_values(lattice, fills[:, :, None], most_left), start=1)
    choices = [_best_keeps(lattice, values, fills[:, [left]])[:, 0] for left, values in sweeps]
    starts = most_left - THROWS_PER_TURN + 2
    ended = np.zeros((most_left + 1, len(fills), starts))
    kept = np.zeros((lattice.size + 1, starts))
    for left in range(most_left, 0, -1):
        if left + 1 >= THROWS_PER_TURN:
            kept[0, left + 1 - THROWS_PER_TURN] = 1
        places = choices[left - 1][:, None] * starts + np.arange(starts)
        rolls = _thrown(lattice, kept)
        kept = np.bincount(places.ravel(), rolls.ravel(), kept.size).reshape(kept.shape)
        # Whoever keeps every die fills a box.
        ended[left] = kept[lattice.first_roll : lattice.size]
        kept[lattice.first_roll :] = 0
    ended[0] = _thrown(lattice, kept)
    return ended


def _best_keeps(lattice: Lattice, values: Floats, fills: Floats) -> Integers:
    """A node's number rides in the low bits of its value, so ties go to the larger handful."""
    bits = lattice.size.bit_length()
    whole = np.concatenate([values[: lattice.first_roll], fills]) * _STEPS_PER_POINT
    marked = whole.round().astype(np.int64) << bits | np.arange(lattice.size)[:, None]
    lattice.choose(marked)  # type: ignore[arg-type]
    return marked[lattice.first_roll :] & (1 << bits) - 1


def _thrown(lattice: Lattice, chances: Floats) -> Floats:
    """Given the chance of each keep, that of each roll. The array ends in a spare row of zeros."""
    for layer, smaller in _one_die_less(lattice):
        chances[layer] += np.add.reduce(chances.take(smaller, axis=0)) / len(FACES)
    return chances[lattice.first_roll : lattice.size]


@cache
def _one_die_less(lattice: Lattice) -> list[tuple[slice, Integers]]:
    is_real = np.arange(len(FACES)) < lattice.smaller_count[:, None]
    smaller = np.where(is_real, lattice.smaller, lattice.size)
    layers = enumerate(lattice.layers[1:], start=1)
    return [(layer, smaller[layer, :size].T.copy()) for size, layer in layers]
