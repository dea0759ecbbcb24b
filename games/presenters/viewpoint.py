"""A game as one viewer sees it."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from django.utils.translation import gettext as _

from games.models import Game, Hold
from games.outcomes import End, final_places, how_it_ended
from games.selectors import is_turn_of
from yatzy.game import Game as State
from yatzy.sheet import Sheet

# Every viewer of a throw is shown the same options.
_options = lru_cache(maxsize=64)(Sheet.options)


@dataclass(frozen=True)
class Viewpoint:
    game: Game
    seats: tuple[int, ...]
    """The viewer's own: none for someone who watches."""
    hold: Hold | None = field(default=None, kw_only=True)
    """The challenge to a viewer who has no seat, at a table where play has not begun."""

    @cached_property
    def state(self) -> State:
        return self.game.state

    @cached_property
    def may_move(self) -> bool:
        return is_turn_of(self.game, self.seats)

    @cached_property
    def options(self) -> dict[str, int]:
        """What the dice on the table would score for the player whose turn it is."""
        return _options(self.state.mover.sheet, self.state.turn.dice) if self.has_dice else {}

    @property
    def has_dice(self) -> bool:
        return bool(self.state.turn.dice) and not self.game.is_over

    @property
    def is_first_turn(self) -> bool:
        """Of the player to move. An opening's boxes were filled by no turn."""
        return self.state.mover.sheet.turns_played == len(self.game.setup.opening)

    @property
    def is_awaited(self) -> bool:
        return any(seat in self.game.awaited for seat in self.seats)

    @property
    def keeps_all_waiting(self) -> bool:
        return self.is_awaited and len(self.game.awaited) == 1

    @cached_property
    def places(self) -> tuple[int | None, ...]:
        """Where only people sat and all of them forfeited, by who stayed longest."""
        game = self.game
        all_left = game.setup.is_online and how_it_ended(game) is End.GIVEN_UP
        if all_left and not any(seat.bot for seat in game.seating):
            return final_places(game, game.entries)
        return game.state.places

    def is_you(self, seat: int) -> bool:
        """Around one device nobody is "you": everyone goes by name."""
        return seat in self.seats and not self.game.setup.on_one_device

    @cached_property
    def names(self) -> tuple[str, ...]:
        named = enumerate(self.game.seat_names)
        return tuple(_("You") if self.is_you(seat) else name for seat, name in named)

    def name(self, seat: int) -> str:
        return self.names[seat]
