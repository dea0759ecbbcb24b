"""The rows of a blank sheet to print."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from core.sheets import box_name, in_points
from yatzy.boxes import Anything, Box, Dice, Number, Sum
from yatzy.pad_scores import plain_scores
from yatzy.rules import Rules
from yatzy.sheet import Sheet


class BlankRow(NamedTuple):
    name: str
    pays: str = ""
    example: Dice = ()
    classes: str = ""


def blank_rows(rules: Rules) -> Iterator[BlankRow]:
    yield BlankRow(_("Name"), classes="is-sum")
    yield from (_box_row(rules, box) for box in rules.boxes if box.is_top)
    yield BlankRow(_("Sum"), classes="is-sum")
    if rules.bonus:
        pays = _("%(bonus)s points for %(threshold)s or more")
        pays %= {"bonus": rules.bonus, "threshold": rules.bonus_threshold}
        yield BlankRow(_("Bonus"), pays, classes="is-sum")
    yield from (_box_row(rules, box) for box in rules.boxes if not box.is_top)
    if rules.extra_yatzy_bonus and rules.joker_boxes:
        pays = _("%(points)s each, unless %(yatzy)s holds 0")
        pays %= {"points": rules.extra_yatzy_bonus, "yatzy": box_name(rules.yatzy_box)}
        yield BlankRow(_("Extra Yatzys"), pays)
    yield BlankRow(_("Total"), classes="is-sum is-total")
    if rules.saves_throws:
        yield BlankRow(_("Saved throws"), classes="is-total")


def _box_row(rules: Rules, box: Box) -> BlankRow:
    if isinstance(box.needs, Number):
        return BlankRow(box_name(box), example=(box.needs.face,))
    takes_anything, scores = isinstance(box.needs, Anything), plain_scores(Sheet.of(rules), box)
    # Where any dice will do, an example would only mislead.
    example = () if takes_anything else box.needs.match(scores[max(scores)]) or ()
    if isinstance(box.pays, int):
        return BlankRow(box_name(box), in_points(box.pays), example)
    pays = _("sum of all dice") if takes_anything or box.pays is Sum.ALL else _("sum of these")
    return BlankRow(box_name(box), pays, example)
