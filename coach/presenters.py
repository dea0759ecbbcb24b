"""A position's ranked moves, its address, and the calculator's page."""

from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from coach.forms import Against, CalculatorForm
from coach.wording import name_choice, reason_in
from coach.wording.names import decimal, percent
from coach.wording.winning import need_in_words, win_reason
from core.house_rules import rules_fields
from core.refusals import problems_in
from core.sheets import box_name, sheets_in_order
from games import unsolved
from games.models import Game
from yatzy.boxes import FACES, Box, Number
from yatzy.position import Choice, Keep, Position
from yatzy.rules import CLASSIC, THROWS_PER_TURN, Rules
from yatzy.sheet import Sheet
from yatzy.solver import has_table
from yatzy.teaching import Lesson, possible
from yatzy.teaching.possible import most_rolls_left, possible_points
from yatzy.teaching.stakes import Stakes, stakes_of
from yatzy.winning import Rival, Rivals, WinAdvice, win_advice

# Less than this would be written as 0.0.
SMALLEST_LOSS = 0.05


@dataclass(frozen=True, slots=True)
class RankedMove:
    rank: str
    name: str
    kept: list[str]
    reason: SafeString | None
    expected: str
    cost: str
    is_best: bool
    is_played: bool
    win: str
    """Empty without an opponent."""
    wins_most: bool


def ranked_moves(
    lesson: Lesson,
    *,
    explained: int,
    played: Choice | None = None,
    only_explained: bool = False,
    win: WinAdvice | None = None,
) -> list[RankedMove]:
    """The first few come with a reason, as do the move that was played and the best for winning."""
    rows = []
    winner = stakes_of(lesson.position.sheet, lesson.advice, win).best if win else None
    for rank, move in enumerate(lesson.advice.moves, start=1):
        choice, loss = move.choice, lesson.advice.best.expected - move.expected
        has_reason = rank <= explained or choice in (played, winner)
        if has_reason or not only_explained:
            row = RankedMove(
                rank=str(rank),
                name=name_choice(lesson.position, choice),
                kept=[str(face) for face in choice.faces] if isinstance(choice, Keep) else [],
                reason=marked_up_reason(lesson, choice) if has_reason else None,
                expected=decimal(move.expected),
                cost=_cost(loss),
                is_best=not loss,
                is_played=choice == played,
                win=percent(win.chances[choice]) if win else "",
                wins_most=choice == winner,
            )
            rows.append(row)
    return rows


def marked_up_reason(lesson: Lesson, choice: Choice) -> SafeString:
    """With the move in bold."""
    return _in_bold(reason_in(lesson, choice), name_choice(lesson.position, choice))


def marked_up_win(position: Position, stakes: Stakes, rivals: Rivals = ()) -> SafeString:
    """Given the rivals, it first tells the mover what they need."""
    reason = win_reason(position, stakes)
    if rivals:
        reason = f"{need_in_words(position.sheet, rivals)} {reason}"
    return _in_bold(reason, name_choice(position, stakes.best))


def _in_bold(sentence: str, part: str) -> SafeString:
    return format_html("{}<b>{}</b>{}", *sentence.partition(part))


def _cost(loss: float) -> str:
    if not loss:
        return _("Best")
    return "−" + (decimal(loss) if loss >= SMALLEST_LOSS else decimal(max(loss, 0.001), 3))


def played_on_medium(game: Game) -> str:
    """Empty unless a bot had to choose before the rules were solved."""
    if not (count := unsolved.medium_choices(game)):
        return ""
    return ngettext(
        "Before Hops had worked out these rules, the bots made %(count)d choice on Medium.",
        "Before Hops had worked out these rules, the bots made %(count)d choices on Medium.",
        count,
    ) % {"count": count}


def calculator_url(position: Position, rivals: Rivals = ()) -> str:
    """The page has room for one rival, so it is told of no more."""
    sheet = position.sheet
    fields = {
        **rules_fields(sheet.rules),
        "dice": "".join(map(str, position.dice)),
        # A position before its first throw still counts that throw, which the page does not.
        "rolls_left": str(min(position.rolls_left, most_rolls_left(position))),
        "sheet": _written(sheet),
        "extra_yatzys": sheet.extra_yatzys,
        # It matters only where the throw could otherwise be saved.
        "extra_roll": int(position.extra_roll and sheet.rules.saves_throws),
        "unfinished": int(0 < len(position.dice) < sheet.rules.dice),
    }
    given = {name: value for name, value in fields.items() if value}
    if len(rivals) == 1:
        given |= _rival_fields(rivals[0])
    return f"{reverse('calculator')}?{urlencode(given, safe=':,')}"


def _rival_fields(rival: Rival | int) -> dict[str, str]:
    if isinstance(rival, int):
        return {"to_beat": str(rival)}
    counts = {"opponent_extra_yatzys": rival.sheet.extra_yatzys, "opponent_saved": rival.saved}
    given = {name: str(count) for name, count in counts.items() if count}
    return {"opponent": _written(rival.sheet), **given}


def _written(sheet: Sheet) -> str:
    return ",".join(f"{key}:{points}" for key, points in sheet.filled.items())


@dataclass(frozen=True, slots=True)
class BoxField:
    key: str
    name: str
    face: str
    scores: list[str]
    chosen: str


def present_form(form: CalculatorForm) -> dict[str, Any]:
    rules: Rules = form.cleaned_data.get("rules") or CLASSIC
    dice = [str(face) for face in form.cleaned_data.get("dice") or ()]
    typed = {name: form.data.get(name, "") for name in form.fields}
    rolls_left = str(form.cleaned_data.get("rolls_left", typed["rolls_left"]))
    return {
        "rules": rules,
        "sheets": sheets_in_order(),
        # A sheet that is asked about has a box open, besides any that a joker filled.
        "asks_for_extra_yatzys": rules.extra_yatzy_bonus and len(rules.joker_boxes) > 1,
        "most_throws": (THROWS_PER_TURN - 1) * len(rules.boxes),
        "halves": _halves(rules, form.filled_boxes),
        "opponent_halves": _halves(rules, form.opponents_boxes),
        "against": form.against,
        "typed": typed | {"rolls_left": rolls_left},
        "slots": (dice + [""] * rules.dice)[: rules.dice],
        "faces": [str(face) for face in FACES],
        "throw_counts": [str(count) for count in range(THROWS_PER_TURN)],
    }


def _halves(rules: Rules, filled: dict[str, int]) -> list[list[BoxField]]:
    boxes = [_box(rules, box, filled.get(box.key)) for box in rules.boxes]
    middle = len(boxes) // 2
    return [boxes[:middle], boxes[middle:]]


def present_answer(form: CalculatorForm) -> dict[str, Any]:
    if not form.is_valid():
        problems = problems_in(form)
        return {"problems": problems, "spoken": " ".join(problems)}
    position, sheet = form.position, form.position.sheet
    summary = ngettext(
        "%(count)d box, %(total)d points", "%(count)d boxes, %(total)d points", sheet.turns_played
    ) % {"count": sheet.turns_played, "total": sheet.total}
    answer: dict[str, Any] = {"summary": summary if sheet.turns_played else _("None yet")}
    if not has_table(sheet.rules):
        return answer | {"unsolved": sheet.rules}
    if not position.dice:
        return answer
    if missing := form.missing_dice:
        prompt = ngettext("Add %(count)d more die.", "Add %(count)d more dice.", missing)
        return answer | {"prompt": prompt % {"count": missing}}
    lesson = Lesson(position)
    win = win_advice(position, form.rivals) if form.rivals else None
    moves = ranked_moves(lesson, explained=1, win=win)
    said = moves[0].reason
    if win and (stakes := stakes_of(sheet, lesson.advice, win)).calls_for_another:
        said = marked_up_win(position, stakes, form.rivals)
    return answer | {
        "moves": moves,
        "is_exact": lesson.advice.exact,
        "has_opponent": win is not None,
        "spoken": said,
    }


def _box(rules: Rules, box: Box, points: int | None) -> BoxField:
    # Points that no dice give are offered too, so that the page shows what was asked.
    scores = {*possible_points(rules, box), *([] if points is None else [points])}
    return BoxField(
        key=box.key,
        name=box_name(box),
        face=str(box.needs.face) if isinstance(box.needs, Number) else "",
        scores=[str(score) for score in sorted(scores)],
        chosen="" if points is None else str(points),
    )


def carry_over(form: CalculatorForm, rules: Rules) -> tuple[str, list[Box]]:
    """The address of what was entered, on another sheet, and the filled boxes that don't fit it."""
    fields, filled = form.cleaned_data, form.filled_boxes
    sheet = _sheet_that_fits(rules, filled, fields.get("extra_yatzys") or 0)
    position = Position(
        sheet,
        dice=(fields.get("dice") or ())[: rules.dice],
        rolls_left=fields.get("rolls_left", THROWS_PER_TURN - 1),
        extra_roll=bool(fields.get("extra_roll")),
    )
    dropped = filled.keys() - sheet.filled.keys()
    rivals: Rivals = []
    if form.against is Against.SHEET:
        extras, saved = fields.get("opponent_extra_yatzys") or 0, fields.get("opponent_saved") or 0
        theirs = _sheet_that_fits(rules, form.opponents_boxes, extras)
        rivals = [Rival(theirs, min(saved, possible.most_saved(theirs)))]
        dropped |= form.opponents_boxes.keys() - theirs.filled.keys()
    elif form.against is Against.SCORE and fields.get("to_beat") is not None:
        rivals = [fields["to_beat"]]
    # The address holds no more throws than the sheet allows.
    address = calculator_url(position, rivals)
    if form.has_error("dice"):
        address += "&" + urlencode({"dice": form.data["dice"]})
    boxes = (fields.get("rules") or CLASSIC).boxes
    return address, [box for box in boxes if box.key in dropped]


def _sheet_that_fits(rules: Rules, filled: dict[str, int], extra_yatzys: int) -> Sheet:
    def fits(box: Box) -> bool:
        return filled.get(box.key) in possible.possible_points(rules, box)

    boxes = takewhile(fits, rules.boxes) if rules.forced else filter(fits, rules.boxes)
    sheet = Sheet.of(rules, {box.key: filled[box.key] for box in boxes})
    kept = {
        key: points
        for key, points in sheet.filled.items()
        if points in sheet.possible_scores(box := rules.box(key))
        and (box.is_top or sheet.is_in_order)
    }
    sheet = Sheet.of(rules, kept)
    return replace(sheet, extra_yatzys=min(extra_yatzys, possible.most_extra_yatzys(sheet)))
