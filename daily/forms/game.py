"""The controls for a twist and a sprint. They come down to two texts, `house` and `opening`."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from core.house_rules import house_options
from core.refusals import in_words, problems_in
from core.sheets import box_name
from daily import sprints
from houses.fields import read_house
from houses.forms import OptionsForm
from yatzy.errors import BadSetup
from yatzy.house import options_of
from yatzy.odds import scores_of
from yatzy.rules import RULES, Rules
from yatzy.setup import Setup

GAME_FIELDS = ("sheet", "house", "opening")
_FILLED_BOX = re.compile(r"([a-z_]{1,40}):([0-9]{1,4})")
_POINTS = re.compile(r"[0-9]{1,4}")


def opening_text(opening: Mapping[str, int]) -> str:
    return ",".join(f"{box}:{points}" for box, points in opening.items())


def fields_of(setup: Setup) -> dict[str, str]:
    opening = opening_text(dict(setup.opening))
    return {"sheet": setup.rules.key, "house": setup.house, "opening": opening}


def read_setup(sheet: str, house: str, opening: str) -> Setup:
    """Raises a `ValidationError`."""
    rules = read_house(RULES[sheet], house)
    pairs = [_FILLED_BOX.fullmatch(pair) for pair in "".join(opening.split()).split(",") if pair]
    filled = {pair[1]: int(pair[2]) for pair in pairs if pair}
    if len(filled) != len(pairs):
        raise forms.ValidationError(_("Write each filled box once, as in ones:3,sixes:24."))
    try:
        return Setup(rules, tuple(filled.items()))
    except BadSetup as error:
        raise forms.ValidationError(in_words(error)) from error


def setup_in(data: Mapping[str, Any]) -> Setup | None:
    """None if the fields hold no game, or a wrong one."""
    with suppress(KeyError, forms.ValidationError):
        return read_setup(*(data.get(name, "") for name in GAME_FIELDS))
    return None


class SprintRow(NamedTuple):
    key: str
    name: str
    is_open: bool
    points: int
    scores: Collection[int]


@dataclass(frozen=True)
class GameControls:
    rules: Rules
    options: OptionsForm
    open_boxes: Collection[str]
    """None of them, like all of them, is a whole game."""
    points: Mapping[str, int]

    @classmethod
    def showing(cls, setup: Setup) -> Self:
        left = [box.key for box in setup.opening_sheet.open_boxes] if setup.opening else []
        return cls(setup.rules, OptionsForm({}, setup.rules), left, dict(setup.opening))

    @classmethod
    def read(cls, data: QueryDict) -> Self | None:
        """None if they were not sent. Those of another sheet are carried over where they fit."""
        shown = RULES.get(data.get("controls_for", ""))
        if shown is None:
            return None
        options = OptionsForm(data.dict(), shown)
        rules = options.rules if options.is_valid() else shown
        sheet = RULES.get(data.get("sheet", ""), shown)
        if sheet.key != shown.key and options.is_valid():
            rules = _carried_over(rules, sheet)
            options = OptionsForm({}, rules)
        sent = {box: data.get(f"filled_{box}", "") for box in rules.box_index}
        points = {box: int(text) for box, text in sent.items() if _POINTS.fullmatch(text)}
        return cls(rules, options, {*data.getlist("open")} & {*rules.box_index}, points)

    @property
    def problems(self) -> list[str]:
        return problems_in(self.options)

    @property
    def opening(self) -> dict[str, int]:
        if not self.open_boxes:
            return {}
        return sprints.leaving_open(self.rules, self.open_boxes, self.points)

    @property
    def halves(self) -> list[list[SprintRow]]:
        points = sprints.leaving_open(self.rules, (), self.points)
        rows = {
            box: SprintRow(
                box.key,
                box_name(box),
                box.key in self.open_boxes,
                points[box.key],
                list(scores_of(box, self.rules.dice)),
            )
            for box in self.rules.boxes
        }
        return [[row for box, row in rows.items() if box.is_top == top] for top in (True, False)]


def _carried_over(rules: Rules, sheet: Rules) -> Rules:
    offered = options_of(sheet)
    kept = (
        f"{option}:{value}"
        for option, value in house_options(rules).items()
        if value in offered.get(option, ())
    )
    return read_house(sheet, ",".join(kept))
