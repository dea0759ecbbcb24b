from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from coach.fields import (
    CountField,
    DiceField,
    FilledBoxesField,
    RulesField,
    as_key,
    quoted,
    readable_boxes,
)
from core.sheets import box_name
from games.forms import TableForm
from yatzy.position import Position
from yatzy.rules import RULES, THROWS_PER_TURN, Rules
from yatzy.sheet import Sheet
from yatzy.teaching import possible
from yatzy.words import in_runs

BOX_KEYS = {box.key for rules in RULES.values() for box in rules.boxes}


class SwitchForm(TableForm):
    on = forms.TypedChoiceField(
        choices=[("0", "0"), ("1", "1")],
        coerce="1".__eq__,
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"],
            gettext_lazy("Send on=1 to turn Teach me on, or on=0 to turn it off."),
        ),
    )
    confirm = forms.BooleanField(required=False, widget=forms.TextInput)


class PositionForm(forms.Form):
    """Reads an address. A valid form has `position`, which some game could reach."""

    rules = RulesField(error_messages={"required": gettext_lazy("Name a sheet: rules=classic.")})
    dice = DiceField(error_messages={"required": gettext_lazy("Give the dice: dice=1,1,6,6,6.")})
    rolls_left = CountField(
        label=gettext_lazy("The number of throws left"),
        error_messages={"required": gettext_lazy("Say how many throws are left: rolls_left=2.")},
    )
    sheet = FilledBoxesField(required=False)
    extra_yatzys = CountField(label=gettext_lazy("The number of extra Yatzys"), required=False)
    extra_roll = CountField(label="extra_roll", required=False)

    position: Position
    defaults: dict[str, str] = {}

    def __init__(self, query: QueryDict) -> None:
        # A name given twice adds up: so do dice=1&dice=2, and the page's one field for each box.
        given: dict[str, list[str]] = {}
        for name, values in query.lists():
            key = as_key(name)
            field, prefix = ("sheet", f"{key}:") if key in BOX_KEYS else (key, "")
            for value in filter(str.strip, values):
                given.setdefault(field, []).append(prefix + value)
        super().__init__(self.defaults | {name: ",".join(parts) for name, parts in given.items()})

    def clean(self) -> dict[str, Any]:
        fields = self.cleaned_data
        if not self.errors:
            sheet = _sheet(fields["rules"], fields["sheet"] or {}, fields["extra_yatzys"] or 0)
            dice, extra_roll = fields["dice"] or (), bool(fields["extra_roll"])
            self.position = Position(sheet, dice, fields["rolls_left"], extra_roll)
            self.check_dice()
            _check_throws(self.position)
        return fields

    def check_dice(self) -> None:
        dice, rules = self.position.dice, self.position.sheet.rules
        if len(dice) != rules.dice:
            problem = _("%(sheet)s is played with %(count)d dice, not %(given)d.")
            values = {"sheet": _(rules.name), "count": rules.dice, "given": len(dice)}
            raise forms.ValidationError(problem % values)


class CalculatorForm(PositionForm):
    """The page starts from an empty Classic sheet, and waits for the dice."""

    dice = DiceField(required=False)
    unfinished = CountField(label="unfinished", required=False)
    to = RulesField(required=False)
    defaults = {"rules": "classic", "rolls_left": str(THROWS_PER_TURN - 1)}

    @property
    def filled_boxes(self) -> dict[str, int]:
        """Also of a form that is refused."""
        return readable_boxes(self.data.get("sheet", ""))

    @property
    def missing_dice(self) -> int:
        return self.position.sheet.rules.dice - len(self.position.dice)

    def check_dice(self) -> None:
        is_being_entered = self.cleaned_data["unfinished"] and self.missing_dice > 0
        if self.position.dice and not is_being_entered:
            super().check_dice()


def _sheet(rules: Rules, filled: dict[str, int], extra_yatzys: int) -> Sheet:
    for key, points in filled.items():
        _check_box(rules, key, points)
    sheet = Sheet.of(rules, filled, extra_yatzys)
    if sheet.is_full:
        raise forms.ValidationError(_("The sheet is full, so there is no move left to make."))
    if skipped := possible.skipped_box(sheet):
        problem = _("On this sheet the boxes are filled in order, but %(box)s is still open.")
        raise forms.ValidationError(problem % {"box": box_name(skipped)})
    if extra_yatzys > possible.most_extra_yatzys(sheet):
        raise forms.ValidationError(_why_too_many_yatzys(sheet))
    return sheet


def _check_box(rules: Rules, key: str, points: int) -> None:
    if key not in rules.box_index:
        problem = _("%(sheet)s has no box called “%(text)s”.")
        raise forms.ValidationError(problem % {"sheet": _(rules.name), "text": quoted(key)})
    box = rules.box(key)
    if points not in (scores := possible.possible_points(rules, box)):
        problem = _("No dice score %(points)d in %(box)s. It can hold %(scores)s.")
        values = {"points": points, "box": box_name(box), "scores": in_runs(scores)}
        raise forms.ValidationError(problem % values)


def _why_too_many_yatzys(sheet: Sheet) -> str:
    rules = sheet.rules
    if not rules.extra_yatzy_bonus:
        return _("%(sheet)s pays nothing for extra Yatzys.") % {"sheet": _(rules.name)}
    if not sheet[rules.yatzy_box.key]:
        return _("Extra Yatzys are paid only after a Yatzy has scored in its own box.")
    problem = _("Each extra Yatzy fills a box as a joker. These boxes allow at most %(most)d.")
    return problem % {"most": possible.most_extra_yatzys(sheet)}


def _check_throws(position: Position) -> None:
    sheet, rules = position.sheet, position.sheet.rules
    most = possible.most_rolls_left(position)
    if position.rolls_left <= most:
        return
    if position.extra_roll:
        problem = _("An extra roll is one throw, so at most %(most)d is left.")
    elif rules.saves_throws:
        problem = ngettext(
            "That is more throws than could have been saved: "
            "with %(filled)d box filled, at most %(most)d are left.",
            "That is more throws than could have been saved: "
            "with %(filled)d boxes filled, at most %(most)d are left.",
            sheet.turns_played,
        )
    else:
        problem = _("This sheet saves no throws, so at most %(most)d throws are left.")
    raise forms.ValidationError(problem % {"most": most, "filled": sheet.turns_played})
