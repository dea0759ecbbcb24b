"""The count that every page shows."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.visitors import Visitor
from notices.selectors import waiting

_MOST_SHOWN = 99


@dataclass(frozen=True, slots=True)
class Count:
    number: int
    is_followed: bool
    """False for a visitor who can have nothing, whose page then asks for no news."""

    @property
    def shown(self) -> str:
        return f"{_MOST_SHOWN}+" if self.number > _MOST_SHOWN else str(self.number)

    @property
    def label(self) -> str:
        return f"{_('Inbox')}: {self.shown}"

    @property
    def title_prefix(self) -> str:
        return f"({self.shown}) " if self.number else ""


def present_count(visitor: Visitor, *, looking_at: str = "") -> Count:
    """What a page is about is left out of its count."""
    if (player := visitor.player_id) is None:
        return Count(0, is_followed=visitor.is_member)
    return Count(len(waiting(player, except_at=looking_at)), is_followed=True)
