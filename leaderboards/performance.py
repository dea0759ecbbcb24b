"""Reading a game that has ended: how each seat did, and whether that counts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from games.models import Game, Mode, Status
from leaderboards.models import Outcome, Unranked
from yatzy.places import places_of
from yatzy.record import Entry
from yatzy.sheet import Sheet


def yatzys_on(sheet: Sheet) -> int:
    return bool(sheet[sheet.rules.yatzy_box.key]) + sheet.extra_yatzys


@dataclass(frozen=True)
class Performance:
    game: Game
    entries: Sequence[Entry]
    """All the game's moves."""
    seat: int

    @property
    def sheet(self) -> Sheet:
        return self.game.state.seats[self.seat].sheet

    @property
    def gave_up(self) -> bool:
        forfeit = self.game.state.seats[self.seat].forfeit
        return self.game.status != Status.FINISHED or forfeit is not None

    @cached_property
    def unranked(self) -> str:
        """Empty for a score that may be a high score."""
        reasons = {
            Unranked.GIVEN_UP: self.gave_up,
            Unranked.ONE_DEVICE: self.game.mode == Mode.LOCAL,
            Unranked.SHARED_DICE: self.game.has_shared_dice,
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
        if self.game.mode == Mode.LOCAL:
            return []
        return [seat.index for seat in self.game.seating if seat.index != self.seat]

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
        """If everyone left, the first to go is last: waiting for the other to go saves nobody."""
        if self.game.status == Status.FINISHED:
            return [place or 0 for place in self.game.state.places]
        left_at = {
            entry["seat"]: number
            for number, entry in enumerate(self.entries)
            if entry["type"] == "forfeit"
        }
        stays = [left_at.get(seat.index, len(self.entries)) for seat in self.game.seating]
        return places_of(stays)

    @property
    def _own_entries(self) -> list[Entry]:
        return [entry for entry in self.entries if entry["seat"] == self.seat]
