"""Naming a set of rules, and changing its options one by one."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.forms import LineField
from core.house_rules import choice_in_words, house_options
from core.sheets import box_name, counts_every_die
from houses.fields import ChoosesRules, read_house
from houses.models import LONGEST_NAME
from yatzy.boxes import Box
from yatzy.house import options_of
from yatzy.odds import scores_of
from yatzy.rules import RULES, Rules


class NamedRulesForm(ChoosesRules):
    name = LineField(
        required=False,
        max_length=LONGEST_NAME,
        error_messages={
            "max_length": gettext_lazy("A name can have at most %(limit_value)d characters.")
        },
    )


class KeepForm(NamedRulesForm):
    replace = forms.BooleanField(required=False)

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data["house"]:
            raise forms.ValidationError(_("These are the sheet’s own rules, with nothing changed."))


class OptionsForm(forms.Form):
    """A field for each option of a sheet. A box has two: how it pays, and its points.

    What is not sent stays as it is in `start`. A valid form has `rules`.
    """

    rules: Rules

    def __init__(self, sent: dict[str, Any], start: Rules) -> None:
        self.sheet = RULES[start.key]
        self._values = options_of(self.sheet)
        self._usual = self._as_fields(_usual_options(self.sheet))
        # For someone who turns a sum into fixed points.
        best = {f"{box.key}_points": max(scores_of(box, start.dice)) for box in self.sheet.boxes}
        super().__init__({**best, **self._usual, **self._as_fields(house_options(start)), **sent})
        labels = _option_names()
        for option, values in self._values.items():
            if option in self.sheet.box_index:
                self._add_box(self.sheet.box(option))
            elif all(value.isdigit() for value in values):
                self.fields[option] = self._number(option, labels[option])
            else:
                words = {value: choice_in_words(option, value) for value in values}
                self.fields[option] = _choice(labels[option], words)

    def _add_box(self, box: Box) -> None:
        ways = {
            "matched": _("The sum of the dice that fit"),
            "dice": _("The sum of all the dice"),
            "N": _("Fixed points"),
            "N+dice": _("Fixed points plus all the dice"),
            "off": _("Leave this box out"),
        }
        offered = {self._usual[box.key], *map(_way, self._values[box.key])}
        name = box_name(box)
        self.fields[box.key] = _choice(name, {way: ways[way] for way in ways if way in offered})
        self.fields[f"{box.key}_points"] = self._number(box.key, name)
        self.fields[f"{box.key}_points"].label = _("Points")

    def _number(self, option: str, label: str) -> forms.IntegerField:
        numbers = [int(value) for value in self._values[option] if value.isdigit()]
        limits = {"option": label, "least": min(numbers), "most": max(numbers)}
        problem = _("%(option)s: write a whole number from %(least)d to %(most)d.") % limits
        return forms.IntegerField(
            label=label,
            min_value=min(numbers),
            max_value=max(numbers),
            error_messages=dict.fromkeys(
                ["required", "invalid", "min_value", "max_value"], problem
            ),
            widget=forms.NumberInput({"inputmode": "numeric"}),
        )

    def _as_fields(self, options: dict[str, str]) -> dict[str, str]:
        fields = dict(options)
        for key in options.keys() & self.sheet.box_index.keys():
            fields[key] = _way(options[key])
            if fields[key].startswith("N"):
                fields[f"{key}_points"] = options[key].removesuffix("+dice")
        return fields

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        for key in self._unused_fields():
            self.errors.pop(key, None)
            data.pop(key, None)
        if not self.errors:
            pairs = (
                f"{option}:{str(data[option]).replace('N', str(data.get(f'{option}_points')))}"
                for option in self._values
                if data.get(option, "matched") != "matched"
            )
            self.rules = read_house(self.sheet, ",".join(pairs))
        return data

    def _unused_fields(self) -> list[str]:
        """The page hides these, so what they hold must not count."""
        data = self.cleaned_data
        boxes = [key for key in self._values if key in self.sheet.box_index]
        unused = [f"{key}_points" for key in boxes if not data.get(key, "").startswith("N")]
        if data.get("bonus") == 0:
            unused.append("bonus_at")
        if data.get("joker") == "none":
            unused.append("extra_yatzy")
        return unused


def _option_names() -> dict[str, str]:
    return {
        "bonus": _("Bonus points"),
        "bonus_at": _("Sum needed in the top boxes"),
        "alike": _("Pairs and groups"),
        "order": _("Order of the boxes"),
        "saved_throws": _("Saved throws"),
        "joker": _("Jokers"),
        "extra_yatzy": _("Points for an extra Yatzy"),
    }


def _choice(label: str, words: dict[str, str]) -> forms.ChoiceField:
    problem = _("%(option)s: choose one of the answers.") % {"option": label}
    return forms.ChoiceField(
        label=label,
        choices=words,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(["required", "invalid_choice"], problem),
    )


def _way(value: str) -> str:
    """How a box pays, without the number: "50+dice" is "N+dice"."""
    rest = value.lstrip("0123456789")
    return rest if rest == value else f"N{rest}"


def _usual_options(sheet: Rules) -> dict[str, str]:
    usual = {
        "bonus": str(sheet.bonus),
        "bonus_at": str(sheet.bonus_threshold),
        "alike": "off",
        "order": "forced" if sheet.forced else "free",
        "saved_throws": "on" if sheet.saves_throws else "off",
        "joker": "forced",
        "extra_yatzy": str(sheet.extra_yatzy_bonus),
    }
    for box in sheet.boxes:
        summed = "dice" if counts_every_die(box, sheet.dice) else "matched"
        usual[box.key] = str(box.pays) if isinstance(box.pays, int) else summed
    return usual
