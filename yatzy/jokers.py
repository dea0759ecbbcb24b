"""Where a joker may go. The sheet and the solver's builders both ask here."""

from enum import StrEnum, auto
from typing import NamedTuple


class JokerRule(StrEnum):
    FORCED = auto()
    """The boxed game: its own top box, else a bottom box, else another top box."""
    SCORED = auto()
    """The same, but only once the Yatzy box holds points."""
    FREE = auto()
    """Any open box. It fits every bottom box only once its own top box is filled."""


class JokerRights(NamedTuple):
    """A joker may always go in its own top box."""

    bottom: bool
    other_tops: bool
    fits_any: bool
    """A bottom box pays as if its pattern were met."""


def joker_rights(rule: JokerRule, *, own_top_open: bool, bottom_open: bool) -> JokerRights:
    """A box is open here only if the order of boxes lets it be filled now."""
    is_free = rule is JokerRule.FREE
    return JokerRights(
        bottom=is_free or not own_top_open,
        other_tops=is_free or not (own_top_open or bottom_open),
        fits_any=not own_top_open,
    )
