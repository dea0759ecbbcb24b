"""The switch, and a position, whose parts are read the ways that people type them."""

import re
import unicodedata
from enum import StrEnum
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from core.sheets import box_name
from games.forms import TableForm
from houses.fields import read_house
from yatzy.boxes import Dice
from yatzy.position import Position
from yatzy.rules import RULES, THROWS_PER_TURN, Rules
from yatzy.sheet import Sheet
from yatzy.teaching import possible
from yatzy.winning import Rival, Rivals
from yatzy.words import in_runs

MOST_CHARACTERS = 1000
MOST_TO_BEAT = 9999
_QUOTED_CHARACTERS = 24
_PICTURED_DICE = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")
_COMMAS = str.maketrans(";،、", ",,,")
_AROUND_A_LIST = " ,.()[]{}\"'“”"
_BETWEEN_ENTRIES = re.compile(r",|(?<=[0-9]) (?=[a-z])")
_ENTRY = re.compile(r"([a-z][\w -]*?) ?[:= ] ?([0-9]{1,9})")


class TypedField(forms.Field):
    """Trimmed and in lower case, with the digits and commas of any script made plain."""

    def to_python(self, value: Any) -> Any:
        if len(value or "") > MOST_CHARACTERS:
            problem = _("No part of a position is longer than %(most)d characters.")
            raise forms.ValidationError(problem % {"most": MOST_CHARACTERS})
        text = _plain(value or "")
        return self.read(text) if text else None

    def read(self, text: str) -> Any:
        raise NotImplementedError


class RulesField(TypedField):
    def read(self, text: str) -> Rules:
        key = _as_key(text).replace("_", "-")
        if key not in RULES:
            problem = _("There is no sheet called “%(text)s”. The sheets are %(keys)s.")
            raise forms.ValidationError(problem % {"text": _quoted(text), "keys": ", ".join(RULES)})
        return RULES[key]


class DiceField(TypedField):
    def read(self, text: str) -> Dice:
        listed = text.translate(_PICTURED_DICE).strip(_AROUND_A_LIST)
        if "," in listed:
            # Between commas 11 could be meant as eleven.
            faces = re.split(r"[ ,]+|(?<=[0-9])-(?=[0-9])", listed)
        else:
            faces = list(re.sub(r"(?<=[0-9]) ?[ ./+|\u2013-] ?(?=[0-9])", "", listed))
        for face in faces:
            if not re.fullmatch("[1-6]", face):
                problem = _("A die shows 1 to 6, not “%(text)s”. Type the dice like 11666.")
                raise forms.ValidationError(problem % {"text": _quoted(face)})
        return tuple(map(int, faces))


class CountField(TypedField):
    def read(self, text: str) -> int:
        if not re.fullmatch("[0-9]{1,9}", text):
            problem = _("%(field)s must be a small whole number, 0 or more, not “%(text)s”.")
            raise forms.ValidationError(problem % {"field": self.label, "text": _quoted(text)})
        return int(text)


class FilledBoxesField(TypedField):
    def read(self, text: str) -> dict[str, int]:
        filled: dict[str, int] = {}
        for entry in _entries(text):
            match = _ENTRY.fullmatch(entry)
            if not match:
                problem = _("Write a filled box with its points, like ones:3, not “%(text)s”.")
                raise forms.ValidationError(problem % {"text": _quoted(entry)})
            if (key := _as_key(match[1])) in filled:
                problem = _("The box “%(text)s” is given twice.")
                raise forms.ValidationError(problem % {"text": _quoted(key)})
            filled[key] = int(match[2])
        return filled


def _as_key(name: str) -> str:
    """Full house, full-house and FULL_HOUSE are all full_house."""
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


def _quoted(text: str) -> str:
    """Short and printable, to stand in a message."""
    printable = "".join(letter if letter.isprintable() else "?" for letter in text)
    return Truncator(printable).chars(_QUOTED_CHARACTERS)


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(_COMMAS).lower()
    return re.sub(r"\d", lambda digit: str(int(digit[0])), " ".join(text.split()))


def _entries(text: str) -> list[str]:
    return list(filter(None, map(str.strip, _BETWEEN_ENTRIES.split(text.strip(_AROUND_A_LIST)))))


BOX_KEYS = {box.key for rules in RULES.values() for box in rules.boxes}
BOX_FIELDS = {key: ("sheet", key) for key in BOX_KEYS} | {
    f"opponent_{key}": ("opponent", key) for key in BOX_KEYS
}
"""The page has a field for each box. By its name: the sheet and the box that it stands for."""


class Against(StrEnum):
    NOBODY = "nobody"
    SCORE = "score"
    SHEET = "sheet"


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


class RulesForm(forms.Form):
    rules = RulesField(error_messages={"required": gettext_lazy("Name a sheet: rules=classic.")})
    house = forms.CharField(required=False)

    def clean_house(self) -> str:
        """From here on, `rules` holds the house rules too."""
        fields = self.cleaned_data
        if "rules" in fields:
            fields["rules"] = read_house(fields["rules"], fields["house"])
        return str(fields["house"])


class PositionForm(RulesForm):
    """Reads an address. A valid form has `position`, which some game could reach, and `rivals`."""

    dice = DiceField(error_messages={"required": gettext_lazy("Give the dice: dice=1,1,6,6,6.")})
    rolls_left = CountField(
        label=gettext_lazy("The number of throws left"),
        error_messages={"required": gettext_lazy("Say how many throws are left: rolls_left=2.")},
    )
    sheet = FilledBoxesField(required=False)
    extra_yatzys = CountField(label=gettext_lazy("The number of extra Yatzys"), required=False)
    extra_roll = CountField(label="extra_roll", required=False)
    opponent = FilledBoxesField(required=False)
    opponent_extra_yatzys = CountField(
        label=gettext_lazy("The number of extra Yatzys"), required=False
    )
    opponent_saved = CountField(label=gettext_lazy("The number of saved throws"), required=False)
    to_beat = CountField(label=gettext_lazy("The score to beat"), required=False)

    position: Position
    rivals: Rivals
    defaults: dict[str, str] = {}

    def __init__(self, query: QueryDict) -> None:
        # A name given twice adds up: so do dice=1&dice=2, and the page's one field for each box.
        given: dict[str, list[str]] = {}
        for name, values in query.lists():
            key = _as_key(name)
            field, box = BOX_FIELDS.get(key, (key, ""))
            prefix = f"{box}:" if box else ""
            for value in filter(str.strip, values):
                given.setdefault(field, []).append(prefix + value)
        super().__init__(self.defaults | {name: ",".join(parts) for name, parts in given.items()})
        # An opponent who has filled no box yet is an empty field.
        self.has_opponent = "opponent" in given or "opponent" in map(_as_key, query)

    @property
    def against(self) -> Against:
        if self.has_opponent:
            return Against.SHEET
        return Against.SCORE if "to_beat" in self.data else Against.NOBODY

    def clean(self) -> dict[str, Any]:
        fields = self.cleaned_data
        if not self.errors:
            sheet = _sheet(fields["rules"], fields["sheet"] or {}, fields["extra_yatzys"] or 0)
            if sheet.is_full:
                raise forms.ValidationError(
                    _("The sheet is full, so there is no move left to make.")
                )
            dice, extra_roll = fields["dice"] or (), bool(fields["extra_roll"])
            self.position = Position(sheet, dice, fields["rolls_left"], extra_roll)
            self.check_dice()
            _check_throws(self.position)
            self.rivals = self._rivals()
        return fields

    def _rivals(self) -> Rivals:
        fields = self.cleaned_data
        to_beat: int | None = fields["to_beat"]
        extra_yatzys, saved = fields["opponent_extra_yatzys"] or 0, fields["opponent_saved"] or 0
        if self.against is Against.SHEET:
            if to_beat is not None:
                problem = _("Give an opponent’s sheet or a score to beat, not both.")
                raise forms.ValidationError(problem)
            return [_opponent(fields["rules"], fields["opponent"] or {}, extra_yatzys, saved)]
        if extra_yatzys or saved:
            raise forms.ValidationError(_("Give the opponent’s sheet too: opponent=ones:3."))
        if to_beat is not None and to_beat > MOST_TO_BEAT:
            problem = _("The score to beat is at most %(most)d.")
            raise forms.ValidationError(problem % {"most": MOST_TO_BEAT})
        return [] if to_beat is None else [to_beat]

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

    def __init__(self, query: QueryDict) -> None:
        """The page sends the fields of every kind of opponent, and `against` says which count."""
        self._chosen = next((kind for kind in Against if kind == query.get("against")), None)
        query = query.copy()
        for name in list(query) if self._chosen else ():
            is_of_sheet = name.startswith("opponent") and self._chosen is not Against.SHEET
            if is_of_sheet or (name == "to_beat" and self._chosen is not Against.SCORE):
                del query[name]
        super().__init__(query)

    @classmethod
    def is_asked_anything(cls, query: QueryDict) -> bool:
        return any(key in BOX_FIELDS or key in cls.base_fields for key in map(_as_key, query))

    @property
    def against(self) -> Against:
        return self._chosen or super().against

    @property
    def filled_boxes(self) -> dict[str, int]:
        return self._boxes_in("sheet")

    @property
    def opponents_boxes(self) -> dict[str, int]:
        return self._boxes_in("opponent")

    def _boxes_in(self, field: str) -> dict[str, int]:
        """All that can be made out, also of a form that is refused."""
        entries = _entries(_plain(self.data.get(field, "")[:MOST_CHARACTERS]))
        matches = map(_ENTRY.fullmatch, entries)
        return {_as_key(match[1]): int(match[2]) for match in matches if match}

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
    if skipped := possible.skipped_box(sheet):
        problem = _("On this sheet the boxes are filled in order, but %(box)s is still open.")
        if rules.top_first:
            problem = _("On this sheet the top boxes are filled first, but %(box)s is still open.")
        raise forms.ValidationError(problem % {"box": box_name(skipped)})
    for key, points in filled.items():
        if points not in sheet.possible_scores(box := rules.box(key)):
            problem = _(
                "Only a joker scores %(points)d in %(box)s, and this sheet allows none yet."
            )
            raise forms.ValidationError(problem % {"points": points, "box": box_name(box)})
    if extra_yatzys > possible.most_extra_yatzys(sheet):
        raise forms.ValidationError(_why_too_many_yatzys(sheet))
    return sheet


def _opponent(rules: Rules, filled: dict[str, int], extra_yatzys: int, saved: int) -> Rival:
    try:
        sheet = _sheet(rules, filled, extra_yatzys)
        if saved > (most := possible.most_saved(sheet)):
            problem = _("At most %(most)d throws can have been saved.")
            raise forms.ValidationError(problem % {"most": most})
    except forms.ValidationError as error:
        problem = _("The opponent’s sheet: %(problem)s") % {"problem": " ".join(error.messages)}
        raise forms.ValidationError(problem) from None
    return Rival(sheet, saved)


def _check_box(rules: Rules, key: str, points: int) -> None:
    if key not in rules.box_index:
        problem = _("%(sheet)s has no box called “%(text)s”.")
        raise forms.ValidationError(problem % {"sheet": _(rules.name), "text": _quoted(key)})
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
