"""Moves and figures, as they stand in a sentence."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from core.sheets import box_name
from yatzy.position import Choice, Fill, Position


def name_choice(position: Position, choice: Choice) -> str:
    """As an order, without a full stop: "Keep 2-3-4-5", "Score 25 in Full house"."""
    if isinstance(choice, Fill):
        points = position.sheet.options(position.dice)[choice.box]
        name = _("Score %(points)d in %(box)s") if points else _("Cross out %(box)s")
        return name % {"points": points, "box": box_name(position.sheet.rules.box(choice.box))}
    if not choice.faces:
        return _("Throw them all again") if position.dice else _("Roll the dice")
    # Translators: "Keep 2-3-4" for several dice, and "Keep one 6" for one of several sixes.
    name = _("Keep %(dice)s") if len(choice.faces) > 1 else _("Keep one %(dice)s")
    if len(choice.faces) == position.dice.count(choice.faces[0]) == 1:
        # Translators: the only die with that face, as in "Keep the 6".
        name = _("Keep the %(dice)s")
    return name % {"dice": "-".join(map(str, choice.faces))}


def percent(chance: float) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    if 0 < chance <= 0.005:
        return _("under 1%")
    if 0.995 <= chance < 1:
        return _("over 99%")
    return _("%(number)d%%") % {"number": round(100 * chance)}


def decimal(number: float, places: int = 1) -> str:
    return number_format(f"{number:.{places}f}")
