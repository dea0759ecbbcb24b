"""Reading a game that has ended: how each seat did, and whether that counts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from games.models import Game, Status
from games.outcomes import End, final_places, how_it_ended
from games.unsolved import level_played
from leaderboards.models import Outcome, Unranked
from yatzy.record import Entry
from yatzy.setup import Allowed, Setup
from yatzy.sheet import Sheet


def yatzys_on(sheet: Sheet) -> int:
    return bool(sheet[sheet.rules.yatzy_box.key]) + sheet.extra_yatzys


def _why_off_the_boards(setup: Setup) -> Unranked:
    if setup.is_standard and setup.on_one_device:
        return Unranked.ONE_DEVICE
    if setup.is_standard and setup.has_shared_dice:
        return Unranked.SHARED_DICE
    return Unranked.NOT_STANDARD


@dataclass(frozen=True)
class PlayedSeat:
    game: Game
    entries: Sequence[Entry]
    """All the game's moves."""
    seat: int

    @property
    def sheet(self) -> Sheet:
        return self.game.state.seats[self.seat].sheet

    @property
    def gave_up(self) -> bool:
        return self.game.state.seats[self.seat].forfeit is not None

    @property
    def has_score(self) -> bool:
        return self.game.status == Status.FINISHED and not self.gave_up

    @cached_property
    def unranked(self) -> str:
        """Empty for a score that may be a high score."""
        setup = self.game.setup
        reasons = {
            Unranked.GIVEN_UP: self.gave_up,
            Unranked.DAY_CLOSED: how_it_ended(self.game) == End.DAY_CLOSED,
            Unranked.UNFINISHED: not self.has_score,
            _why_off_the_boards(setup): not setup.allows(Allowed.BOARDS),
            Unranked.ASSISTED: self.game.seating[self.seat].assisted,
            Unranked.STAND_IN: any(entry.get("by") for entry in self._own_entries),
        }
        return next((reason for reason, applies in reasons.items() if applies), "")

    @property
    def throws(self) -> list[Entry]:
        """Those that the person made themselves."""
        rolls = (entry for entry in self._own_entries if entry["type"] == "roll")
        return [entry for entry in rolls if not entry.get("by")]

    @property
    def faces_thrown(self) -> Counter[int]:
        return Counter(
            face
            for throw in self.throws
            for position, face in enumerate(throw["dice"])
            if position not in throw["keep"]
        )

    @property
    def rivals(self) -> list[int]:
        """The other seats. Around one device they are all the player's own."""
        if self.game.setup.on_one_device:
            return []
        return [seat.index for seat in self.game.seating if seat.index != self.seat]

    def bots_at(self, level: str) -> list[int]:
        bots = (seat for seat in self.game.seating if seat.bot)
        return [seat.index for seat in bots if level_played(seat, self.entries) == level]

    @property
    def place(self) -> int:
        return self._places[self.seat]

    def against(self, seats: Sequence[int]) -> str:
        """The outcome against the best of these seats. Empty if there are none."""
        if not seats:
            return ""
        best = min(self._places[seat] for seat in seats)
        if self.place == best:
            return Outcome.TIED
        return Outcome.WON if self.place < best else Outcome.LOST

    @cached_property
    def _places(self) -> Sequence[int]:
        return final_places(self.game, self.entries)

    @property
    def _own_entries(self) -> list[Entry]:
        return [entry for entry in self.entries if entry["seat"] == self.seat]
