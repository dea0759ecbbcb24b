"""A score pad for real dice. Like paper, it takes entries in any order, and lets each be changed.

Only the entries are kept. Totals, extra Yatzys and saved throws are worked out from them, so
they all follow a correction.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Self

from yatzy.boxes import FACES, Dice
from yatzy.errors import IllegalMove
from yatzy.pad_scores import dice_for
from yatzy.places import places_of
from yatzy.position import Position
from yatzy.rules import THROWS_PER_TURN, Rules
from yatzy.sheet import Sheet
from yatzy.words import gettext_noop

MAX_PLAYERS = 6


@dataclass(frozen=True, slots=True)
class Entry:
    player: int
    box: str
    points: int
    throws: int = THROWS_PER_TURN
    """How many the turn used."""
    is_joker: bool = False


@dataclass(frozen=True)
class Pad:
    rules: Rules
    players: int
    entries: tuple[Entry, ...] = ()
    """In the order of play. A corrected entry keeps its place."""

    @cached_property
    def sheets(self) -> tuple[Sheet, ...]:
        return tuple(self.sheet(player) for player in range(self.players))

    @property
    def is_finished(self) -> bool:
        return all(sheet.is_full for sheet in self.sheets)

    @property
    def places(self) -> tuple[int, ...]:
        return places_of([sheet.total for sheet in self.sheets])

    @cached_property
    def next_player(self) -> int:
        """Whoever has had the fewest turns, going round the table from the latest entry."""
        first = self.entries[-1].player + 1 if self.entries else 0
        round_the_table = ((first + step) % self.players for step in range(self.players))
        return min(round_the_table, key=lambda player: self.sheets[player].turns_played)

    def entry(self, player: int, box: str) -> Entry | None:
        return next((entry for entry in self._column(player) if entry.box == box), None)

    def sheet(self, player: int, before: str = "") -> Sheet:
        """Now, or as it stood when the box `before` was filled."""
        column = self._column(player, before)
        filled = {entry.box: entry.points for entry in column}
        jokers = sum(entry.is_joker for entry in column)
        return Sheet.of(self.rules, filled, jokers if filled.get(self.rules.yatzy_box.key) else 0)

    def saved_throws(self, player: int, before: str = "") -> int:
        """A correction can leave a later turn overdrawn. That turn stands, and spends them all."""
        saved = 0
        for entry in self._column(player, before) if self.rules.saves_throws else ():
            saved = max(0, saved + THROWS_PER_TURN - entry.throws)
        return saved

    def throws_allowed(self, player: int, box: str = "") -> int:
        return THROWS_PER_TURN + self.saved_throws(player, before=box)

    def position(self, player: int, dice: Dice, throws: int, box: str = "") -> Position:
        """After so many throws of the player's next turn, or of the turn that filled `box`."""
        if len(dice) != self.rules.dice or not set(dice) <= set(FACES):
            raise IllegalMove(
                gettext_noop("This sheet is played with %(count)s dice, from 1 to 6."),
                count=self.rules.dice,
            )
        allowed = self.throws_allowed(player, box)
        if not 1 <= throws <= allowed:
            raise IllegalMove(gettext_noop("That turn has 1 to %(most)d throws."), most=allowed)
        return Position(self.sheet(player, before=box), dice, allowed - throws)

    def write_dice(self, player: int, box: str, dice: Dice, throws: int = THROWS_PER_TURN) -> Self:
        """Fill an open box, or correct a filled one."""
        sheet = self.position(player, dice, throws, box).sheet
        entry = Entry(player, box, sheet.fill(box, dice).filled[box], throws, sheet.is_joker(dice))
        if old := self.entry(player, box):
            return replace(self, entries=tuple(entry if e is old else e for e in self.entries))
        return replace(self, entries=(*self.entries, entry))

    def write_points(
        self, player: int, box: str, points: int, throws: int = THROWS_PER_TURN
    ) -> Self:
        dice = dice_for(self.sheet(player, before=box), self.rules.box(box), points)
        return self.write_dice(player, box, dice, throws)

    def why_not_erased(self, player: int, box: str) -> str | None:
        column = self._column(player)
        if self.entry(player, box) is None:
            return gettext_noop("That box is already empty.")
        if self.rules.forced and column[-1].box != box:
            return gettext_noop("On this sheet only the latest box can be emptied.")
        if box == self.rules.yatzy_box.key and any(entry.is_joker for entry in column):
            return gettext_noop("Jokers rest on this box. To empty it, correct them first.")
        return None

    def erase(self, player: int, box: str) -> Self:
        if reason := self.why_not_erased(player, box):
            raise IllegalMove(reason)
        old = self.entry(player, box)
        return replace(self, entries=tuple(entry for entry in self.entries if entry is not old))

    def change_since(self, earlier: Self) -> tuple[Entry | None, Entry | None]:
        """The entry that one change took away, and the one that it wrote."""
        before, after = set(earlier.entries), set(self.entries)
        return next(iter(before - after), None), next(iter(after - before), None)

    def _column(self, player: int, before: str = "") -> list[Entry]:
        own = (entry for entry in self.entries if entry.player == player)
        return list(takewhile(lambda entry: entry.box != before, own))
