"""The house rules' pages: the list, one set with its sheet, and the rows that change it."""

from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.visitors import visitor_of
from core import solving
from core.house_rules import (
    choice_in_words,
    differences,
    house_options,
    in_brief,
    rules_query,
    rules_title,
    sheet_url,
)
from core.sheets import bonus_pays, box_name, box_pays, in_points, sheets_in_order
from houses.forms import OptionsForm
from houses.selectors import Shelf
from yatzy.boxes import Number
from yatzy.house import READY_MADE, house_of
from yatzy.rules import Rules


def set_url(rules: Rules, name: str = "", route: str = "house-rules") -> str:
    """It holds the rules themselves, so it outlives the set that it was copied from."""
    return f"{reverse(route)}?{rules_query(rules, **({'name': name} if name else {}))}"


def present_card(rules: Rules, request: HttpRequest) -> dict[str, Any]:
    """For a page about one set of rules, which may draw `houses/card.html`."""
    house = house_of(rules)
    return {
        "title": Shelf(visitor_of(request).player if house else None).title(rules),
        "house": house,
        "differences": differences(rules),
        "set_url": set_url(rules) if house else "",
    }


class Listed(NamedTuple):
    url: str
    title: str
    summary: str
    common_in: str = ""


def present_list(shelf: Shelf) -> dict[str, Any]:
    return {
        "kept": [
            Listed(set_url(kept.rules), shelf.title(kept.rules), in_brief(kept.rules))
            for kept in shelf.kept
        ],
        "ready_made": [
            Listed(set_url(ready.rules), _(ready.name), in_brief(ready.rules), ready.common_in)
            for ready in READY_MADE
        ],
        "sheets": sheets_in_order(),
    }


class SheetRow(NamedTuple):
    name: str
    pays: str
    is_changed: bool
    face: int = 0


def present_sheet(rules: Rules) -> dict[str, Any]:
    changed = house_options(rules)
    rows = [
        SheetRow(box_name(box), "", False, box.needs.face)
        if isinstance(box.needs, Number)
        else SheetRow(box_name(box), box_pays(box, rules.dice), box.key in changed)
        for box in rules.boxes
    ]
    top, bottom = [row for row in rows if row.face], [row for row in rows if not row.face]
    if rules.bonus:
        top.append(
            SheetRow(_("Bonus"), bonus_pays(rules), bool({"bonus", "bonus_at"} & {*changed}))
        )
    if rules.extra_yatzy_bonus and rules.joker_boxes:
        pays = in_points(rules.extra_yatzy_bonus)
        bottom.append(SheetRow(_("Extra Yatzys"), pays, "extra_yatzy" in changed))
    return {
        "rules": rules,
        "differences": differences(rules),
        "halves": [top, bottom],
        "is_too_large": solving.is_too_large(rules),
    }


def present_set(rules: Rules, name: str, shelf: Shelf) -> dict[str, Any]:
    """`name` is the one that came with the link, or that was just typed."""
    kept, query = shelf.find(rules), rules_query(rules)
    own_name = kept.name if kept else name
    return present_sheet(rules) | {
        "title": own_name or rules_title(rules),
        "house": house_of(rules),
        "name": name or own_name,
        "is_kept": kept is not None,
        "namesake": shelf.namesake(rules, name),
        "path": set_url(rules, own_name),
        "urls": {
            "play": f"{reverse('home')}?{query}#start",
            "pad": f"{reverse('scorepads')}?{query}",
            "blank": sheet_url("blank-sheet", rules),
            "rules": sheet_url("rules", rules),
            "calculator": f"{reverse('calculator')}?{query}",
            "change": set_url(rules, own_name, "change-house-rules"),
        },
    }


class OptionRow(NamedTuple):
    key: str
    name: str
    value: str
    """Empty while the form has a mistake."""
    is_changed: bool
    choices: forms.BoundField | None
    numbers: list[forms.BoundField]

    @property
    def has_mistake(self) -> bool:
        return any(field is not None and field.errors for field in [self.choices, *self.numbers])


def present_options(form: OptionsForm) -> dict[str, Any]:
    rules = form.rules if form.is_valid() else None
    changed = house_options(rules) if rules else {}

    def row(name: str, value: str, *keys: str) -> OptionRow:
        fields = [form[key] for key in keys]
        numbers = [field for field in fields if isinstance(field.field, forms.IntegerField)]
        choices = None if fields[0] in numbers else fields[0]
        return OptionRow(keys[0], name, value, bool(changed.keys() & keys), choices, numbers)

    def worded(key: str, *more: str) -> OptionRow:
        value = "" if form[key].errors else choice_in_words(key, form[key].value())
        return row(str(form[key].label), value, key, *more)

    bonus = (bonus_pays(rules) if rules.bonus else _("There is no bonus.")) if rules else ""
    boxes = [
        row(box_name(box), _pays(rules, box.key) if rules else "", box.key, f"{box.key}_points")
        for box in form.sheet.boxes
        if not box.is_top
    ]
    play = [worded("alike"), worded("order"), worded("saved_throws")]
    if "joker" in form.fields:
        play.append(worded("joker", "extra_yatzy"))
    count = ngettext("%(count)d change", "%(count)d changes", len(changed))
    return (present_sheet(rules) if rules else {}) | {
        "sheet": form.sheet,
        "groups": [
            (_("The top boxes"), [row(_("Bonus"), bonus, "bonus", "bonus_at")]),
            (_("The bottom boxes"), boxes),
            (_("How you play"), play),
        ],
        "tally": count % {"count": len(changed)} if changed else _("No changes yet"),
    }


def _pays(rules: Rules, key: str) -> str:
    return box_pays(rules.box(key), rules.dice) if key in rules.box_index else _("left out")
