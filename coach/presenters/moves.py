"""A position's moves, ranked, as ready strings."""

from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from coach.wording import name_choice, reason_in
from coach.wording.names import decimal
from yatzy.position import Choice, Keep
from yatzy.teaching import Lesson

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


def ranked_moves(
    lesson: Lesson, *, explained: int, played: Choice | None = None, only_explained: bool = False
) -> list[RankedMove]:
    """The first few come with a reason, and so does the move that was played."""
    rows = []
    for rank, move in enumerate(lesson.advice.moves, start=1):
        choice, loss = move.choice, lesson.advice.best.expected - move.expected
        has_reason = rank <= explained or choice == played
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
            )
            rows.append(row)
    return rows


def marked_up_reason(lesson: Lesson, choice: Choice) -> SafeString:
    """With the move in bold."""
    parts = reason_in(lesson, choice).partition(name_choice(lesson.position, choice))
    return format_html("{}<b>{}</b>{}", *parts)


def _cost(loss: float) -> str:
    if not loss:
        return _("Best")
    return "−" + (decimal(loss) if loss >= SMALLEST_LOSS else decimal(max(loss, 0.001), 3))
