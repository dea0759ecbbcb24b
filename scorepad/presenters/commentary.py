"""What Hops says about a pad, and about what a change does to it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.sheets import box_name
from scorepad.models import ScorePad
from yatzy.pad import Entry, Pad


def headline(pad: Pad, names: list[str]) -> str:
    """Whose turn it is, or who won."""
    if not pad.is_finished:
        return _turn(pad, names)
    winners = [name for name, place in zip(names, pad.places, strict=True) if place == 1]
    values = {"names": ", ".join(winners), "total": pad.sheets[pad.places.index(1)].total}
    if pad.players == 1:
        return _("%(names)s scored %(total)d.") % values
    if len(winners) == 1:
        return _("%(names)s wins with %(total)d!") % values
    return _("A tie at %(total)d: %(names)s!") % values


def news(stored: ScorePad, names: list[str], *, is_keeper: bool) -> str:
    """The latest change, and all that followed from it."""
    pad, earlier = stored.state, stored.earlier_state
    if earlier is None and pad.entries:
        parts = [_("The latest change was undone.")]
    elif earlier is None:
        parts = [_("Then tap a box to write the score.")] if is_keeper else []
    elif stored.earlier_seats:
        parts = [_seats_changed(pad, stored.earlier_seats, names)]
    elif pad.leavers != earlier.leavers:
        (player,) = pad.leavers ^ earlier.leavers
        words = _("%(name)s has left.") if player in pad.leavers else _("%(name)s is back.")
        parts = [words % {"name": names[player]}]
    else:
        parts = _entries_changed(pad, earlier, names)
    if pad.is_finished and len(set(map(pad.left_early, range(pad.players)))) > 1:
        parts.append(_("Whoever left early places last."))
    return " ".join(parts)


def _seats_changed(pad: Pad, earlier_seats: list[int | str], names: list[str]) -> str:
    if gone := [seat for seat in earlier_seats if isinstance(seat, str)]:
        return _("%(name)s has left.") % {"name": gone[0]}
    if pad.players > len(earlier_seats):
        is_behind = any(sheet.turns_played > 1 for sheet in pad.sheets)
        words = _("%(name)s has joined, and catches up.") if is_behind else _("%(name)s joined.")
        return words % {"name": names[-1]}
    moved = [names[seat] for seat in range(pad.players) if earlier_seats[seat] != seat]
    return _("%(name)s and %(other)s changed places.") % {"name": moved[0], "other": moved[-1]}


def _entries_changed(pad: Pad, earlier: Pad, names: list[str]) -> list[str]:
    old, new = pad.change_since(earlier)
    if new and not old:
        return _scored(pad, earlier, new, names)
    if new is None:
        said = [_in_words(_("Emptied %(box)s for %(name)s."), old, pad, names)] if old else []
    elif moved := [
        after
        for before, after in zip(earlier.entries, pad.entries, strict=True)
        if (before.player, before.box) != (after.player, after.box)
    ]:
        words = _("Moved: %(name)s has %(points)d in %(box)s.")
        said = [_in_words(words, entry, pad, names) for entry in moved]
    else:
        said = [_in_words(_("Corrected: %(name)s has %(points)d in %(box)s."), new, pad, names)]
    return said + effects(earlier, pad, names)


def _scored(pad: Pad, earlier: Pad, entry: Entry, names: list[str]) -> list[str]:
    parts = [_in_words(_("%(name)s scored %(points)d in %(box)s."), entry, pad, names)]
    if earlier.gap_for(entry.player, entry.box):
        return parts + effects(earlier, pad, names)
    before, after = earlier.sheets[entry.player], pad.sheets[entry.player]
    if after.bonus > before.bonus:
        parts.append(_("That wins the bonus of %(points)d!") % {"points": after.bonus})
    if (extra := after.extra_yatzy_points - before.extra_yatzy_points) > 0:
        parts.append(_("Extra Yatzy: %(points)d more!") % {"points": extra})
    return parts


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
            sentences.append(_in_words(words, entry, after, names))
    return sentences


def _follows_the_yatzy_box(before: Pad, after: Pad, entry: Entry) -> bool:
    """Its points changed only because the Yatzy box is filled before its turn, or no longer is."""
    cell = entry.player, entry.box
    was = before.entry(*cell)
    if was is None or was.dice != entry.dice or was.points == entry.points:
        return False
    if was.is_joker and entry.is_joker:  # A free joker also follows its own top box.
        return bool(entry.dice)
    return (
        was.is_joker != entry.is_joker and before.sheet(*cell).jokers != after.sheet(*cell).jokers
    )
