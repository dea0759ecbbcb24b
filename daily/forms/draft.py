"""What the planner's controls and buttons make of its fields, before those are validated."""

from dataclasses import dataclass
from random import Random

from django.http import QueryDict

from daily import forecasts, sprints
from daily.forms.game import GameControls, fields_of, opening_text, setup_in
from daily.ideas import IDEAS
from daily.plans import Plan, Targets
from yatzy.house import house_of
from yatzy.setup import Setup

DRAWN_BOXES = range(2, 7)
USUALLY_DRAWN = 4


@dataclass(frozen=True, slots=True)
class Draft:
    data: QueryDict | None = None
    act: str = ""
    """The button that was pressed."""
    controls: GameControls | None = None
    """As they were sent. None if they were not, or if a button has replaced their game."""
    has_moved: bool = False
    """A twist or a sprint was carried to another sheet, where the editor has not seen it yet."""


def draft_from(sent: QueryDict | None, shown: Plan) -> Draft:
    if sent is None:
        return Draft()
    data, controls, has_moved = sent.copy(), GameControls.read(sent), False
    act = "idea" if "idea" in data else data.get("act") or "save"
    if controls and not data.get("sheet"):
        data["house"] = data["opening"] = ""
        controls = None
    elif controls:
        data["house"], data["opening"] = house_of(controls.rules), opening_text(controls.opening)
        has_moved = bool(data["house"] or data["opening"]) and data["sheet"] != data["controls_for"]
    if setup := _game_asked_for(data, act, controls):
        # The targets were made for another game.
        _fill(data, fields_of(setup) | dict.fromkeys(Targets._fields, ""))
        return Draft(data, act)
    if act == "suggest":
        _fill(data, _suggested_targets(setup_in(data) or shown.setup))
    return Draft(data, act, controls, has_moved)


def boxes_to_draw(data: QueryDict) -> int:
    sent = data.get("drawn_boxes")
    return next((count for count in DRAWN_BOXES if str(count) == sent), USUALLY_DRAWN)


def _game_asked_for(data: QueryDict, act: str, controls: GameControls | None) -> Setup | None:
    if idea := IDEAS.get(data.get("idea", "")):
        return idea.setup(Random())
    if controls is None or controls.problems:
        return None
    if act == "draw":
        return sprints.drawn(controls.rules, boxes_to_draw(data), Random())
    return Setup(controls.rules) if act == "whole" else None


def _suggested_targets(setup: Setup | None) -> dict[str, str]:
    trial = setup and forecasts.known(setup)
    suggested = trial.suggested_targets() if trial else None
    return dict(zip(Targets._fields, map(str, suggested or ()), strict=False))


def _fill(data: QueryDict, values: dict[str, str]) -> None:
    """`QueryDict.update` would append."""
    for name, value in values.items():
        data[name] = value
