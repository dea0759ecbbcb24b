"""What mending an entry does to the rest of a pad."""

from django.utils.translation import gettext as _

from games.wording import box_name
from yatzy.pad import Entry, Pad


def effects(before: Pad, after: Pad, names: list[str]) -> list[str]:
    """A sentence for each bonus that comes or goes, and each score that follows a joker."""
    sentences = []
    for name, old, new in zip(names, before.sheets, after.sheets, strict=True):
        if bonus := new.bonus - old.bonus:
            gains = _("%(name)s gains the bonus of %(points)d.")
            words = gains if bonus > 0 else _("%(name)s loses the bonus of %(points)d.")
            sentences.append(words % {"name": name, "points": abs(bonus)})
        if extra := new.extra_yatzy_points - old.extra_yatzy_points:
            gains = _("%(name)s gains %(points)d for extra Yatzys.")
            words = gains if extra > 0 else _("%(name)s loses %(points)d for extra Yatzys.")
            sentences.append(words % {"name": name, "points": abs(extra)})
    for entry in after.entries:
        if _follows_the_yatzy_box(before, after, entry):
            words = _("By the joker rule, %(name)s now has %(points)d in %(box)s.")
            box = box_name(after.rules.box(entry.box))
            sentences.append(
                words % {"name": names[entry.player], "points": entry.points, "box": box}
            )
    return sentences


def _follows_the_yatzy_box(before: Pad, after: Pad, entry: Entry) -> bool:
    """Its points changed only because the Yatzy box is filled before its turn, or no longer is."""
    cell = entry.player, entry.box
    was = before.entry(*cell)
    if was is None or was.dice != entry.dice or was.points == entry.points:
        return False
    return (
        was.is_joker != entry.is_joker and before.sheet(*cell).jokers != after.sheet(*cell).jokers
    )
