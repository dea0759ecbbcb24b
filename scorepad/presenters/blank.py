"""The rows of a blank sheet to print."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from core.house_rules import difference, house_options
from core.sheets import bonus_pays, box_name, box_pays
from yatzy.boxes import Anything, Box, Dice, Groups, Number, Sum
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
        yield BlankRow(_("Bonus"), bonus_pays(rules), classes="is-sum")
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
    takes_anything = isinstance(box.needs, Anything)
    # Groups of one number would look like another box.
    shown = replace(box, needs=Groups(box.needs.sizes)) if isinstance(box.needs, Groups) else box
    scores = plain_scores(Sheet.of(rules), shown)
    # Where any dice will do, an example would only mislead.
    example = () if takes_anything else shown.needs.match(scores[max(scores)]) or ()
    is_plain_sum = box.pays is Sum.MATCHED and not takes_anything
    pays = _("sum of these") if is_plain_sum else box_pays(box, rules.dice)
    return BlankRow(box_name(box), pays, example)


def blank_notes(rules: Rules) -> list[str]:
    """What the rows can't show."""
    options = house_options(rules)
    order = [_(Sheet.of(rules).order_rule)] if rules.top_before_bottom else []
    return order + [difference(rules, option) for option in ("alike", "joker") if option in options]
