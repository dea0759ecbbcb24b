"""Whose turn it is on a pad, and whose turn an emptied box was."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True, slots=True)
class Turns:
    players: int
    taken: tuple[int, ...]
    """Who had each turn, in the order of play."""
    latecomers: frozenset[int]
    leavers: frozenset[int]

    def next_of(self, candidates: Collection[int]) -> int:
        """Whoever has had the fewest, going round the table from who began the latest round."""
        counts = Counter[int]()
        opener = 0
        for player in self.taken:
            if counts[player] == max(counts.values(), default=0):
                opener = player
            counts[player] += 1
        return min(
            candidates, key=lambda player: (counts[player], (player - opener) % self.players)
        )

    def owed(self, turn: int) -> list[int]:
        """Who may write this turn again now that its box has been emptied, the likeliest first.

        That is its player, unless the entry was one too many, and anyone whom it fits as well.
        """
        own = self.taken[turn]
        round_the_table = [(own + step) % self.players for step in range(self.players)]
        upsets = {player: _upsets(self, turn, player) for player in round_the_table}
        without = _upsets(self, turn)
        was_one_too_many = upsets[own] and not without and set(self.taken[turn:]) != {own}
        return [
            player
            for player in sorted(round_the_table, key=upsets.__getitem__)
            if upsets[player] <= min(without, upsets[own])
            or (player == own and not was_one_too_many)
        ]


# A panel tries every score in a box, and each asks this about the same turns.
@lru_cache(maxsize=1024)
def _upsets(turns: Turns, turn: int, *instead: int) -> int:
    """How many turns from this one on are out of order, whichever way the players sit."""
    taken = [*turns.taken[:turn], *instead, *turns.taken[turn + 1 :]]
    counts = Counter[int]()
    opener, upsets = None, 0
    for index, player in enumerate(taken):
        present = [
            other
            for other in range(turns.players)
            if (other not in turns.latecomers or other in taken[: index + 1])
            and (other not in turns.leavers or other in taken[index:])
        ]
        is_early = any(counts[other] < counts[player] for other in present)
        if counts[player] == max(counts.values(), default=0):
            is_early = is_early or (opener != player and opener in present)
            opener = player
        upsets += is_early and index >= turn
        counts[player] += 1
    return upsets
