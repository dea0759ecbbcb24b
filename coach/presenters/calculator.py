"""The calculator's form and its answer, as ready strings. The form need not be valid."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from coach.forms import CalculatorForm
from coach.presenters.moves import ranked_moves
from core.refusals import problems_in
from games.wording import box_name
from yatzy.boxes import FACES, Box, Number
from yatzy.rules import CLASSIC, RULES, THROWS_PER_TURN, Rules
from yatzy.teaching import Lesson
from yatzy.teaching.possible import possible_points


@dataclass(frozen=True, slots=True)
class BoxEntry:
    key: str
    name: str
    face: str
    scores: list[str]
    chosen: str


def present_entry(form: CalculatorForm) -> dict[str, Any]:
    rules: Rules = form.cleaned_data.get("rules") or CLASSIC
    filled = form.filled_boxes
    dice = [str(face) for face in form.cleaned_data.get("dice") or ()]
    boxes = [_box(rules, box, filled.get(box.key)) for box in rules.boxes]
    typed = {name: form.data.get(name, "") for name in form.fields}
    rolls_left = str(form.cleaned_data.get("rolls_left", typed["rolls_left"]))
    middle = len(boxes) // 2
    return {
        "rules": rules,
        "sheets": sorted(RULES.values(), key=lambda other: other.forced),
        "halves": [boxes[:middle], boxes[middle:]],
        "typed": typed | {"rolls_left": rolls_left},
        "slots": (dice + [""] * rules.dice)[: rules.dice],
        "faces": [str(face) for face in FACES],
        "throw_counts": [str(count) for count in range(THROWS_PER_TURN)],
    }


def present_answer(form: CalculatorForm) -> dict[str, Any]:
    if not form.is_valid():
        problems = problems_in(form)
        return {"problems": problems, "spoken": " ".join(problems)}
    position, sheet = form.position, form.position.sheet
    summary = ngettext(
        "%(count)d box, %(total)d points", "%(count)d boxes, %(total)d points", sheet.turns_played
    ) % {"count": sheet.turns_played, "total": sheet.total}
    answer: dict[str, Any] = {"summary": summary if sheet.turns_played else _("None yet")}
    if not position.dice:
        return answer
    if missing := form.missing_dice:
        prompt = ngettext("Add %(count)d more die.", "Add %(count)d more dice.", missing)
        return answer | {"prompt": prompt % {"count": missing}}
    lesson = Lesson(position)
    moves = ranked_moves(lesson, explained=1)
    return answer | {"moves": moves, "is_exact": lesson.advice.exact, "spoken": moves[0].reason}


def _box(rules: Rules, box: Box, points: int | None) -> BoxEntry:
    # Points that no dice give are offered too, so that the page shows what was asked.
    scores = {*possible_points(rules, box), *([] if points is None else [points])}
    return BoxEntry(
        key=box.key,
        name=box_name(box),
        face=str(box.needs.face) if isinstance(box.needs, Number) else "",
        scores=[str(score) for score in sorted(scores)],
        chosen="" if points is None else str(points),
    )
