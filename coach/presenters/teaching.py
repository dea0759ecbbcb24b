"""What Teach me adds to a table."""

from dataclasses import dataclass, replace
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from coach import selectors
from coach.addresses import calculator_url
from coach.presenters.moves import SMALLEST_LOSS, ranked_moves
from coach.wording import name_choice, reason_in
from coach.wording.remarks import remark_on
from games.hooks import Addition
from games.models import Game, Status
from games.presenters.commentary import comment_on
from games.presenters.viewpoint import Viewpoint
from yatzy.position import Choice, Fill, Keep
from yatzy.teaching import Lesson

MOVES_EXPLAINED = 4


@dataclass(frozen=True, slots=True)
class Slip:
    """A pupil's last move, which was not the best."""

    lesson: Lesson
    played: Choice
    remark: str
    is_news: bool
    """The table has not changed since, so a screen reader has yet to hear of it."""


def addition_to(game: Game, seats: tuple[int, ...]) -> Addition | None:
    if not seats or game.mode not in selectors.TAUGHT_MODES or game.status != Status.PLAYING:
        return None
    view, pupils = Viewpoint(game, seats), selectors.pupils_among(game, seats)
    seat = selectors.switch_seat(game, seats)
    addition = Addition()
    if view.may_move and view.has_dice:
        if seat in pupils:
            addition = _advice(view, _slip(view, seat))
    elif (scorer := _last_to_score(view)) in pupils and (slip := _slip(view, scorer)):
        addition = _looking_back(slip)
    return replace(addition, tool=_switch(view, seat, is_on=seat in pupils))


def _last_to_score(view: Viewpoint) -> int:
    """Of the viewer's seats. A remark thus stays up through the bots' turns."""
    last = view.state.last_score
    return last.turn.seat if last and last.turn.seat in view.seats else view.seats[0]


def _slip(view: Viewpoint, seat: int) -> Slip | None:
    decision = selectors.last_decision(view.game, seat)
    if decision is None:
        return None
    lesson = Lesson(decision.position)
    loss = lesson.advice.loss(decision.choice)
    if loss < SMALLEST_LOSS:
        return None
    remark = remark_on(decision.choice, loss, name="" if view.is_you(seat) else view.name(seat))
    return Slip(lesson, decision.choice, remark, decision.version == view.game.version)


def _advice(view: Viewpoint, slip: Slip | None) -> Addition:
    lesson, turn = Lesson(view.state.position), view.state.turn
    best = lesson.advice.best.choice
    now = _ranking(lesson)
    is_joker = lesson.position.sheet.is_joker(turn.dice)
    marked_dice = best.positions(turn.dice, prefer=turn.kept) if isinstance(best, Keep) else ()
    line = {
        "reason": now["moves"][0].reason,
        "remark": slip and slip.remark,
        "let_go": _let_go(best),
    }
    panel = {
        "now": now,
        "joker": comment_on(view).line if is_joker else "",
        "before": slip and _ranking(slip.lesson, slip.played, explained=1),
    }
    spoken = [slip.remark if slip and slip.is_news else "", reason_in(lesson, best)]
    spare = [str(turn.dice[index]) for index in turn.kept if index not in marked_dice]
    if spare and isinstance(best, Keep):
        spoken.append(_("Let go of %(dice)s.") % {"dice": ", ".join(spare)})
    return Addition(
        line=render_to_string("coach/table/line.html", line),
        spoken=" ".join(filter(None, spoken)),
        marked_dice=marked_dice,
        marked_box=best.box if isinstance(best, Fill) else "",
        panel=render_to_string("coach/table/why.html", panel),
    )


def _let_go(best: Choice) -> str:
    """Keeping a die sends no request, so the stylesheet decides when this shows."""
    if isinstance(best, Fill):
        return ""
    return _("Let go of the unmarked dice.") if best.faces else _("Let go of the kept dice first.")


def _looking_back(slip: Slip) -> Addition:
    best = name_choice(slip.lesson.position, slip.lesson.advice.best.choice)
    better = _("My move: %(move)s.") % {"move": best}
    return Addition(
        line=render_to_string("coach/table/line.html", {"remark": slip.remark, "reason": better}),
        spoken=f"{slip.remark} {better}" if slip.is_news else "",
        panel=render_to_string(
            "coach/table/why.html", {"before": _ranking(slip.lesson, slip.played)}
        ),
    )


def _ranking(
    lesson: Lesson, played: Choice | None = None, explained: int = MOVES_EXPLAINED
) -> dict[str, Any]:
    return {
        "dice": [str(face) for face in lesson.position.dice],
        "moves": ranked_moves(lesson, explained=explained, played=played, only_explained=True),
        "calculator_url": calculator_url(lesson.position),
    }


def _switch(view: Viewpoint, seat: int, *, is_on: bool) -> SafeString:
    label = _("Teach me") if view.is_you(seat) else _("Teach %(name)s") % {"name": view.name(seat)}
    context = {"label": label, "is_on": is_on, "must_ask": not view.game.seating[seat].assisted}
    return render_to_string("coach/table/switch.html", context)
