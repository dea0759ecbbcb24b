"""A player's record against each bot level and each frequent opponent."""

from dataclasses import dataclass, replace

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.labels import tell_apart
from accounts.models import Player
from leaderboards.selectors import Career, Record


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    record: Record
    initial: str = ""
    """Empty for bots."""
    url: str = ""


def head_to_head(career: Career) -> list[Row]:
    bots = [Row(str(level.label), record) for level, record in career.against_bots().items()]
    people = [_row(opponent, record) for opponent, record in career.against_people()]
    names = tell_apart([row.name for row in people])
    return bots + [replace(row, name=name) for row, name in zip(people, names, strict=True)]


def _row(opponent: Player | None, record: Record) -> Row:
    if opponent is None:
        return Row(_("A former player") if sum(record) == 1 else _("Former players"), record, "?")
    if not opponent.name:
        return Row(_("A guest"), record, "?")
    initial = opponent.name[0].upper()
    if opponent.user_id is None:
        return Row(_("%(name)s (guest)") % {"name": opponent.name}, record, initial)
    return Row(opponent.name, record, initial, reverse("profile", args=[opponent.name]))
