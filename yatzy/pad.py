"""A score pad for real dice. Like paper, it takes entries in any order, and lets each be changed.

Totals, jokers and saved throws are worked out from the entries, so they all follow a correction.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from yatzy.boxes import FACES, Dice
from yatzy.errors import IllegalMove
from yatzy.pad_scores import dice_for, joker_points, yatzy_behind
from yatzy.pad_turns import Turns
from yatzy.places import places_of
from yatzy.position import Position
from yatzy.rules import THROWS_PER_TURN, Rules
from yatzy.sheet import Sheet
from yatzy.words import gettext_noop

MAX_PLAYERS = 6
_MOST_GAPS = 6

Score = int | Dice
"""The points, or the dice that give them."""


@dataclass(frozen=True, slots=True)
class Entry:
    player: int
    box: str
    points: int
    throws: int = THROWS_PER_TURN
    """How many the turn used."""
    is_joker: bool = False
    dice: Dice = field(default=(), compare=False)
    """Empty if only the points were given."""


@dataclass(frozen=True, slots=True)
class Gap:
    """A turn whose box was emptied, and that waits to be written again."""

    at: int
    """How many entries come before it."""
    player: int
    throws: int


@dataclass(frozen=True)
class Pad:
    rules: Rules
    players: int
    entries: tuple[Entry, ...] = ()
    """In the order of play. An entry that is corrected or moved keeps its place."""
    gaps: tuple[Gap, ...] = ()
    latecomers: frozenset[int] = frozenset()
    leavers: frozenset[int] = frozenset()

    @cached_property
    def sheets(self) -> tuple[Sheet, ...]:
        return tuple(self.sheet(player) for player in range(self.players))

    @cached_property
    def still_playing(self) -> set[int]:
        unfinished = {player for player, sheet in enumerate(self.sheets) if not sheet.is_full}
        return unfinished - self.leavers

    @property
    def is_finished(self) -> bool:
        return not self.still_playing

    def left_early(self, player: int) -> bool:
        return player in self.leavers and not self.sheets[player].is_full

    @property
    def places(self) -> tuple[int, ...]:
        """Whoever left early places below all who did not."""
        totals = enumerate(sheet.total for sheet in self.sheets)
        return places_of([(not self.left_early(player), total) for player, total in totals])

    @cached_property
    def next_player(self) -> int:
        """Whoever is owed an emptied turn, or else has had the fewest turns."""
        owed = (player for owed in self._owed for player in owed if player in self.still_playing)
        return next(owed, self._turns(()).next_of(self.still_playing or range(self.players)))

    def entry(self, player: int, box: str) -> Entry | None:
        return next((entry for entry in self._column(player) if entry.box == box), None)

    def gap_for(self, player: int, box: str) -> Gap | None:
        """The emptied turn that a score in this box would take."""
        gaps = (gap for gap, owed in zip(self.gaps, self._owed, strict=True) if player in owed)
        return None if self.entry(player, box) else next(gaps, None)

    def sheet(self, player: int, before: str = "") -> Sheet:
        """Now, or as it stood before the turn that fills the box `before`."""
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
        """After so many throws of the player's next turn, or of the turn that fills `box`."""
        self._check_dice(dice)
        allowed = self.throws_allowed(player, box)
        if not 1 <= throws <= allowed:
            raise IllegalMove(gettext_noop("That turn has 1 to %(most)d throws."), most=allowed)
        return Position(self.sheet(player, before=box), dice, allowed - throws)

    def write(self, player: int, box: str, score: Score, throws: int = THROWS_PER_TURN) -> Self:
        """Fill an open box, or correct a filled one."""
        self.position(player, self._dice(player, box, score), throws, box)
        entry = self._scored(Entry(player, box, 0, throws), score)
        turns = self._with_gaps(self.gaps)
        if old := self.entry(player, box) or self.gap_for(player, box):
            return self._with_turns(entry if turn is old else turn for turn in turns)
        return self._with_turns([*turns, entry])

    def write_dice(self, player: int, box: str, dice: Dice, throws: int = THROWS_PER_TURN) -> Self:
        return self.write(player, box, dice, throws)

    def write_points(
        self, player: int, box: str, points: int, throws: int = THROWS_PER_TURN
    ) -> Self:
        return self.write(player, box, points, throws)

    def why_not_erased(self, player: int, box: str) -> str | None:
        column = self._column(player)
        if self.entry(player, box) is None:
            return gettext_noop("That box is already empty.")
        if self.rules.forced and column[-1].box != box:
            return gettext_noop("On this sheet only the latest box can be emptied.")
        if self.rules.top_first and self.rules.box(box).is_top and len(column) > len(FACES):
            return gettext_noop("The top boxes come first. To empty one, empty the bottom ones.")
        if box == self.rules.yatzy_box.key and any(entry.is_joker for entry in column):
            return gettext_noop("Jokers rest on this box. To empty it, correct them first.")
        return None

    def erase(self, player: int, box: str) -> Self:
        if reason := self.why_not_erased(player, box):
            raise IllegalMove(reason)
        old = self.entry(player, box)
        return self._with_turns(
            Gap(0, player, turn.throws) if turn is old else turn
            for turn in self._with_gaps(self.gaps)
        )

    def move(
        self, player: int, box: str, to_player: int, to_box: str, score: Score | None = None
    ) -> Self:
        """Move an entry, which keeps its turn and its throws. One in the way is swapped with it.

        In another box an entry scores by its dice if they were given, and otherwise keeps its
        points. `score` gives it another.
        """
        moved, other = self.entry(player, box), self.entry(to_player, to_box)
        if moved is None:
            raise IllegalMove(gettext_noop("That box is empty, so there is nothing to move."))
        if moved is other:
            raise IllegalMove(gettext_noop("The score is already in that box."))
        placed = {moved: replace(moved, player=to_player, box=to_box)}
        if other:
            placed[other] = replace(other, player=player, box=box)
        entries = [placed.get(entry, entry) for entry in self.entries]
        pad = replace(self, entries=tuple(entries))
        pad._check_order()
        for index, old in enumerate(self.entries):
            if old is moved and score is not None:
                entries[index] = pad._scored(entries[index], score)
            elif old.box != entries[index].box:
                entries[index] = pad._scored(entries[index], old.dice or old.points)
        return pad._with_turns(replace(pad, entries=tuple(entries))._with_gaps(self.gaps))

    def join(self) -> Self:
        """One more player, in the last seat, who catches up before the others go on."""
        if self.players >= MAX_PLAYERS:
            raise IllegalMove(
                gettext_noop("A pad has room for %(most)d players."), most=MAX_PLAYERS
            )
        late = {self.players} if self.entries else set()
        return replace(self, players=self.players + 1, latecomers=self.latecomers | late)

    def leave(self, player: int) -> Self:
        return replace(self, leavers=self.leavers | {player})

    def come_back(self, player: int) -> Self:
        return replace(self, leavers=self.leavers - {player})

    def reseat(self, order: Sequence[int]) -> Self:
        """Seat these players in this order, each with their sheet. Any other sheet is dropped."""
        seat = {player: index for index, player in enumerate(order)}
        if not order or len(seat) < len(order) or not seat.keys() <= set(range(self.players)):
            raise IllegalMove(gettext_noop("This pad has no such player."))
        seated = replace(
            self,
            players=len(order),
            latecomers=frozenset(seat[player] for player in self.latecomers if player in seat),
            leavers=frozenset(seat[player] for player in self.leavers if player in seat),
        )
        turns = (turn for turn in self._with_gaps(self.gaps) if turn.player in seat)
        return seated._with_turns(replace(turn, player=seat[turn.player]) for turn in turns)

    def change_since(self, earlier: Self) -> tuple[Entry | None, Entry | None]:
        """The entry that one change took away, and the one that it wrote."""
        gone = next((entry for entry in earlier.entries if entry not in self.entries), None)
        new = next((entry for entry in self.entries if entry not in earlier.entries), None)
        # Writing an emptied Yatzy box again can also change the jokers after it.
        return None if len(self.entries) > len(earlier.entries) else gone, new

    def _column(self, player: int, before: str = "") -> list[Entry]:
        end = len(self.entries)
        if before and (entry := self.entry(player, before)):
            end = self.entries.index(entry)
        elif before and (gap := self.gap_for(player, before)):
            end = gap.at
        return [entry for entry in self.entries[:end] if entry.player == player]

    def _check_dice(self, dice: Dice) -> None:
        if len(dice) != self.rules.dice or not set(dice) <= set(FACES):
            raise IllegalMove(
                gettext_noop("This sheet is played with %(count)s dice, from 1 to 6."),
                count=self.rules.dice,
            )

    def _check_order(self) -> None:
        for player in range(self.players) if self.rules.top_before_bottom else ():
            filled: dict[str, int] = {}
            for entry in self._column(player):
                filled[entry.box] = entry.points
                if not (sheet := Sheet.of(self.rules, filled)).is_in_order:
                    raise IllegalMove(sheet.order_rule)

    def _dice(self, player: int, box: str, score: Score) -> Dice:
        if isinstance(score, int):
            return dice_for(self.sheet(player, before=box), self.rules.box(box), score)
        self._check_dice(score)
        return score

    def _scored(self, entry: Entry, score: Score) -> Entry:
        """Judged by the sheet as it stood in the entry's own turn."""
        sheet = self.sheet(entry.player, before=entry.box)
        dice = self._dice(entry.player, entry.box, score)
        return replace(
            entry,
            points=sheet.fill(entry.box, dice).filled[entry.box],
            is_joker=sheet.is_joker(dice),
            dice=() if isinstance(score, int) else dice,
        )

    def _with_gaps(self, gaps: Sequence[Gap]) -> list[Entry | Gap]:
        turns: list[Entry | Gap] = [*self.entries]
        for gap in reversed(gaps):
            turns.insert(gap.at, gap)
        return turns

    def _turns(self, gaps: Sequence[Gap]) -> Turns:
        taken = tuple(turn.player for turn in self._with_gaps(gaps))
        return Turns(self.players, taken, self.latecomers, self.leavers)

    @cached_property
    def _owed(self) -> list[list[int]]:
        """For each gap, the players whose next score may take it."""
        turns, owed = self._turns(self.gaps), []
        for number, gap in enumerate(self.gaps):
            gone_on = self._gone_on(gap)
            owed.append([player for player in turns.owed(gap.at + number) if player not in gone_on])
        return owed

    def _gone_on(self, gap: Gap) -> set[int]:
        """Those whose next box could not have been filled as early as this."""
        later = self.entries[gap.at :]
        if self.rules.top_first:
            in_the_top = {entry.player for entry in later if self.rules.box(entry.box).is_top}
            return {player for player in in_the_top if len(self._column(player)) >= len(FACES)}
        return {entry.player for entry in later if self.rules.forced}

    def _with_turns(self, turns: Iterable[Entry | Gap]) -> Self:
        """With the jokers judged again, and only the latest gaps that someone is owed."""
        entries: list[Entry] = []
        gaps: list[Gap] = []
        for turn in turns:
            if isinstance(turn, Gap):
                gaps.append(replace(turn, at=len(entries)))
            else:
                entries.append(turn)
        inner = tuple(gap for gap in gaps if gap.at < len(entries))[-_MOST_GAPS:]
        pad = replace(self, entries=tuple(_with_jokers(self.rules, entries)), gaps=inner)
        owed = tuple(gap for gap, players in zip(inner, pad._owed, strict=True) if players)
        return pad if owed == inner else replace(pad, gaps=owed)


def _with_jokers(rules: Rules, entries: list[Entry]) -> Iterator[Entry]:
    """Whether all dice alike is a joker, and what it pays, follows from the earlier turns."""
    filled: dict[int, dict[str, int]] = {}
    for entry in entries:
        earlier = filled.setdefault(entry.player, {})
        if rules.jokers and (entry.is_joker or rules.yatzy_box.key in earlier):
            entry = _judged(entry, Sheet.of(rules, earlier))
        earlier[entry.box] = entry.points
        yield entry


def _judged(entry: Entry, sheet: Sheet) -> Entry:
    """A joker stays in its box, even if a correction has opened one that it should have taken."""
    box, count = sheet.rules.box(entry.box), sheet.rules.dice
    dice = entry.dice or yatzy_behind(box, entry.points, count, is_joker=entry.is_joker)
    if len(set(dice)) != 1:
        return entry
    is_joker = sheet.is_joker(dice)
    points = joker_points(sheet, box, dice) if is_joker else box.score(dice)
    if (points, is_joker) == (entry.points, entry.is_joker):
        return entry
    # Once the points change, only the dice can tell what to change them back to.
    kept = entry.dice if points == entry.points else dice
    return replace(entry, points=points, is_joker=is_joker, dice=kept)
