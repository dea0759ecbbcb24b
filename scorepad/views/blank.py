"""A blank sheet to print."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.wording import box_name
from yatzy.boxes import Box, Dice, Number, Sum
from yatzy.pad import MAX_PLAYERS
from yatzy.pad_scores import plain_scores
from yatzy.rules import RULES, Rules
from yatzy.sheet import Sheet


@dataclass(frozen=True, slots=True)
class BlankRow:
    name: str
    example: Dice
    pays: str


@require_safe
def blank_sheet(request: HttpRequest, rules_key: str) -> HttpResponse:
    if rules_key not in RULES:
        raise Http404
    rules = RULES[rules_key]
    context = {
        "rules": rules,
        "rules_name": _(rules.name),
        "sheets": RULES.values(),
        "columns": range(MAX_PLAYERS),
        "top": [_row(rules, box) for box in rules.boxes if box.is_top],
        "bottom": [_row(rules, box) for box in rules.boxes if not box.is_top],
    }
    return render(request, "scorepad/blank.html", context)


def _row(rules: Rules, box: Box) -> BlankRow:
    if isinstance(box.needs, Number):
        return BlankRow(box_name(box), (box.needs.face,), "")
    scores = plain_scores(Sheet.of(rules), box)
    best = max(scores)
    pattern = box.needs.match(scores[best]) or ()
    if isinstance(box.pays, int):
        return BlankRow(box_name(box), pattern, _("%(points)d points") % {"points": box.pays})
    if 0 not in scores:  # Any dice will do, so an example would only mislead.
        return BlankRow(box_name(box), (), _("sum of all dice"))
    pays = _("sum of all dice") if box.pays is Sum.ALL else _("sum of these")
    return BlankRow(box_name(box), pattern, pays)
