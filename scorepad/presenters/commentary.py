"""What Hops says about a pad."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.wording import box_name
from yatzy.pad import Entry, Pad


def headline(pad: Pad, names: list[str]) -> str:
    """Whose turn it is, or who won."""
    if not pad.is_finished:
        return _turn(pad, names)
    winners = [name for name, place in zip(names, pad.places, strict=True) if place == 1]
    values = {"names": ", ".join(winners), "total": max(sheet.total for sheet in pad.sheets)}
    if pad.players == 1:
        return _("%(names)s scored %(total)d.") % values
    if len(winners) == 1:
        return _("%(names)s wins with %(total)d!") % values
    return _("A tie at %(total)d: %(names)s!") % values


def latest_change(pad: Pad, earlier: Pad, names: list[str]) -> str:
    old, new = pad.change_since(earlier)
    if new is None:
        return _in_words(_("Emptied %(box)s for %(name)s."), old, pad, names) if old else ""
    words = _("%(name)s scored %(points)d in %(box)s.")
    if old:
        words = _("Corrected: %(name)s has %(points)d in %(box)s.")
    parts = [_in_words(words, new, pad, names)]
    before, after = earlier.sheets[new.player], pad.sheets[new.player]
    if after.bonus > before.bonus:
        parts.append(_("That wins the bonus of %(points)d!") % {"points": after.bonus})
    if (extra := after.extra_yatzy_points - before.extra_yatzy_points) > 0:
        parts.append(_("Extra Yatzy: %(points)d more!") % {"points": extra})
    return " ".join(parts)


def _turn(pad: Pad, names: list[str]) -> str:
    player = pad.next_player
    values = {"name": names[player], "count": pad.throws_allowed(player)}
    if not pad.rules.saves_throws:
        return _("%(name)s to roll.") % values
    words = ngettext(
        "%(name)s has %(count)d throw.",
        "%(name)s has %(count)d throws.",
        pad.throws_allowed(player),
    )
    return words % values


def _in_words(words: str, entry: Entry, pad: Pad, names: list[str]) -> str:
    box = box_name(pad.rules.box(entry.box))
    return words % {"name": names[entry.player], "points": entry.points, "box": box}
