"""Every handful of dice, from none to all, linked to those that differ from it by one die."""

from functools import cache
from itertools import combinations_with_replacement, pairwise

import numpy as np

from yatzy.boxes import FACES, Box, Dice
from yatzy.solver.arrays import Floats, Integers


class Lattice:
    """Its nodes are the handfuls, smallest first: the keeps, and then the whole rolls."""

    def __init__(self, dice: int) -> None:
        # Neighbours with as many different faces make the builder's branches predictable.
        by_size = [
            sorted(combinations_with_replacement(FACES, size), key=lambda faces: len(set(faces)))
            for size in range(dice + 1)
        ]
        nodes = [faces for handfuls in by_size for faces in handfuls]
        starts = np.cumsum([0, *map(len, by_size)]).tolist()
        self.size = len(nodes)
        self.node = {faces: index for index, faces in enumerate(nodes)}
        self.rolls = by_size[-1]
        self.first_roll = self.size - len(self.rolls)
        self.layers = [slice(start, stop) for start, stop in pairwise(starts)]
        self.face_counts = np.array([[roll.count(face) for roll in self.rolls] for face in FACES])
        """By face and roll."""
        self.larger = np.array([self._larger(faces) for faces in nodes[: self.first_roll]])
        """By keep and face: the node with that die added."""
        smaller = [self._smaller(faces) for faces in nodes]
        self.smaller_count = np.array([len(found) for found in smaller])
        self.smaller = np.array([found + [0] * (len(FACES) - len(found)) for found in smaller])
        """By node: the nodes with one die less, padded with the empty keep."""
        self._down = [(layer, self.larger[layer].T.copy()) for layer in self.layers[-2::-1]]
        self._up = [
            (layer, self.smaller[layer, :size].T.copy())
            for size, layer in enumerate(self.layers[1:], start=1)
        ]

    def throw(self, values: Floats) -> None:
        """Given the rolls' values, set each keep to the mean of throwing the other dice.

        `values` is by node, and here and in `choose` it may have a second axis of states.
        """
        for layer, larger in self._down:
            values[layer] = np.add.reduce(values.take(larger, axis=0)) / len(FACES)

    def choose(self, values: Floats) -> None:
        """Raise each node to the best value among the handfuls inside it."""
        for layer, smaller in self._up:
            best = np.maximum.reduce(values.take(smaller, axis=0))
            np.maximum(values[layer], best, out=values[layer])

    def scores(self, boxes: tuple[Box, ...]) -> Integers:
        """By box and roll."""
        points = [[box.score(roll) for roll in self.rolls] for box in boxes]
        return np.array(points, np.int64).reshape(len(boxes), len(self.rolls))

    def _larger(self, faces: Dice) -> list[int]:
        return [self.node[tuple(sorted((*faces, face)))] for face in FACES]

    def _smaller(self, faces: Dice) -> list[int]:
        return sorted({self.node[faces[:at] + faces[at + 1 :]] for at in range(len(faces))})


@cache
def lattice_of(dice: int) -> Lattice:
    return Lattice(dice)
