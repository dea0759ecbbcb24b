"""Taking what was entered in the calculator along to another sheet."""

from dataclasses import dataclass, replace
from itertools import takewhile
from urllib.parse import urlencode

from coach.addresses import calculator_url
from coach.forms import CalculatorForm
from yatzy.boxes import Box
from yatzy.position import Position
from yatzy.rules import CLASSIC, THROWS_PER_TURN, Rules
from yatzy.sheet import Sheet
from yatzy.teaching import possible


@dataclass(frozen=True, slots=True)
class Carried:
    address: str
    left_out: list[Box]
    """Filled boxes that the other sheet lacks, or could not hold."""


def carry_over(form: CalculatorForm, rules: Rules) -> Carried:
    """The form may have been refused."""
    fields, filled = form.cleaned_data, form.filled_boxes
    sheet = _sheet(rules, filled, fields.get("extra_yatzys") or 0)
    position = Position(
        sheet,
        dice=(fields.get("dice") or ())[: rules.dice],
        rolls_left=fields.get("rolls_left", THROWS_PER_TURN - 1),
        extra_roll=bool(fields.get("extra_roll")),
    )
    # The address holds no more throws than the sheet allows.
    address = calculator_url(position)
    if form.has_error("dice"):
        address += "&" + urlencode({"dice": form.data["dice"]})
    dropped = filled.keys() - sheet.filled.keys()
    boxes = (fields.get("rules") or CLASSIC).boxes
    return Carried(address, [box for box in boxes if box.key in dropped])


def _sheet(rules: Rules, filled: dict[str, int], extra_yatzys: int) -> Sheet:
    def fits(box: Box) -> bool:
        return filled.get(box.key) in possible.possible_points(rules, box)

    boxes = takewhile(fits, rules.boxes) if rules.forced else filter(fits, rules.boxes)
    sheet = Sheet.of(rules, {box.key: filled[box.key] for box in boxes})
    return replace(sheet, extra_yatzys=min(extra_yatzys, possible.most_extra_yatzys(sheet)))
