"""One decision on the table as it stood: a move of the replay, or a position to try again."""

from dataclasses import dataclass, replace
from typing import Any

from django.templatetags.static import static
from django.utils.translation import gettext as _

from accounts.labels import Label
from coach.presenters import SMALLEST_LOSS, calculator_url
from coach.wording import name_choice, reason_for
from coach.wording.names import decimal
from games.presenters.players import present_players
from games.presenters.sheet import present_sheet
from games.presenters.tray import present_tray
from games.presenters.viewpoint import Viewpoint
from reviews.forms import NewTry
from reviews.presenters.wording import signed, tone
from yatzy.game import Game as State
from yatzy.position import Choice, Fill, Keep
from yatzy.review import Decision, Review
from yatzy.review.results import SMALLEST_MISTAKE
from yatzy.solver import advise


@dataclass(frozen=True)
class _Past(Viewpoint):
    then: State
    is_playable: bool

    @property
    def state(self) -> State:
        return self.then

    @property
    def may_move(self) -> bool:
        return self.is_playable

    @property
    def has_dice(self) -> bool:
        return True


def present_scene(
    view: Viewpoint,
    decision: Decision,
    *,
    kept: tuple[int, ...],
    chosen: Choice | None,
    marked: Choice | None,
    is_playable: bool,
) -> dict[str, Any]:
    """With the mover's sheet alone. `marked` is what Hops points at."""
    before, position = decision.event.step.before, decision.position
    then = replace(before, seats=(before.mover,), turn=replace(before.turn, seat=0, kept=kept))
    past = _Past(view.game, (), then, is_playable)
    halves = present_sheet(past, asking="", marked=marked.box if isinstance(marked, Fill) else "")
    marked_dice = marked.positions(position.dice, prefer=kept) if isinstance(marked, Keep) else ()
    player = present_players(view)[decision.event.seat]
    if decision.event.by_stand_in:
        name = stand_in_for(view, decision.event.seat)
        player = replace(player, name=name, label=Label(name), face=static("img/hops.svg"))
    return {
        "player": player,
        "sheet_owners": [replace(player, index="0")],
        "turn": _("Turn %(turn)d of %(turns)d")
        % {"turn": decision.event.turn + 1, "turns": len(before.rules.boxes)},
        "halves": [
            [
                row._replace(classes=f"{row.classes} is-chosen") if chosen == Fill(row.key) else row
                for row in half
            ]
            for half in halves
        ],
        "tray": present_tray(past, marked_dice),
        "calculator_url": calculator_url(position),
    }


def stand_in_for(view: Viewpoint, seat: int) -> str:
    """By the seat's own name even for its holder, who did not play that turn."""
    return _("Hops for %(name)s") % {"name": view.game.seat_names[seat]}


def present_frame(
    view: Viewpoint, review: Review, decision: Decision, *, shows_answer: bool
) -> dict[str, Any]:
    """A mistake can be tried again, so its better move is held back until it is asked for."""
    number, last, event = decision.number, len(review.decisions), decision.event
    is_sound = decision.loss < SMALLEST_MISTAKE
    is_riddle = event.is_mistake and not shows_answer
    scene = present_scene(
        view,
        decision,
        kept=decision.kept,
        chosen=decision.choice,
        marked=None if is_sound or is_riddle else decision.best,
        is_playable=False,
    )
    return scene | {
        "move": str(number),
        "last": str(last),
        "previous": str(max(number - 1, 1)),
        "next": str(min(number + 1, last)),
        "next_mistake": _next_mistake(view, review, number),
        "expected": decimal(event.verdict.expected - event.verdict.luck),
        "luck": signed(decision.luck),
        "luck_tone": tone(decision.luck),
        "played": name_choice(decision.position, decision.choice),
        "grade": _("Good") if is_sound and decision.loss else _("Best") if is_sound else "",
        "loss": signed(-decision.loss),
        "comment": " ".join(_comments(decision, is_sound=is_sound, is_riddle=is_riddle)),
        "picture": "img/hops-pleased.svg" if is_sound else "img/hops-thinking.svg",
        "is_riddle": is_riddle,
    }


def _comments(decision: Decision, *, is_sound: bool, is_riddle: bool) -> list[str]:
    comments = []
    if decision.event.by_stand_in:
        comments.append(_("A bot stood in."))
    if decision.position.extra_roll and decision.position.rolls_left:
        worth = {"points": decimal(decision.extra)}
        comments.append(_("The extra roll was worth %(points)s.") % worth)
    if is_sound:
        return [*comments, reason_for(decision.position, decision.choice)]
    comments.append(_("There was a better move."))
    if not is_riddle:
        comments.append(reason_for(decision.position, decision.best))
    elif decision.event.verdict.gamble:
        comments.append(_("From behind, the gamble may have been right for winning."))
    return comments


def _next_mistake(view: Viewpoint, review: Review, after: int) -> str:
    """The viewer's own, if they played. After the last comes the first again."""
    seats = view.seats or range(len(review.seats))
    numbers = sorted(found.number for seat in seats for found in review.seats[seat].mistakes)
    others = [number for number in numbers if number != after]
    later = [number for number in others if number > after]
    return str((later or others)[0]) if others else ""


@dataclass(frozen=True, slots=True)
class Answer:
    title: str
    line: str
    mood: str
    is_settled: bool = False

    @property
    def picture(self) -> str:
        return f"img/hops-{self.mood}.svg"


def present_practice(
    view: Viewpoint, review: Review, decision: Decision, new_try: NewTry
) -> dict[str, Any]:
    answer = _answer(decision, new_try)
    chosen = decision.best if new_try.gives_up else new_try.choice
    kept = new_try.kept
    if new_try.gives_up and isinstance(chosen, Keep):
        kept = chosen.positions(decision.position.dice)
    scene = present_scene(
        view,
        decision,
        kept=kept,
        chosen=None if answer.is_settled else chosen,
        marked=chosen if answer.is_settled else None,
        is_playable=True,
    )
    mistakes = review.seats[decision.event.seat].mistakes
    following = mistakes[mistakes.index(decision) + 1 :] if decision in mistakes else []
    return scene | {
        "move": str(decision.number),
        "answer": answer,
        "is_solved": answer.is_settled and not new_try.gives_up,
        "next_mistake": str(following[0].number) if following else "",
    }


def _answer(decision: Decision, new_try: NewTry) -> Answer:
    position = decision.position
    if new_try.problem:
        return Answer(_("That can’t be played."), new_try.problem, "sorry")
    if new_try.gives_up:
        reason = reason_for(position, decision.best)
        return Answer(_("Here is the best move."), reason, "pleased", is_settled=True)
    if new_try.choice:
        return _judge(decision, new_try.choice)
    if position.rolls_left:
        line = _("Tap dice to keep and roll, or tap a box.")
    else:
        line = _("No throws left. Tap a box to score.")
    return Answer(_("Find the best move."), line, "thinking")


def _judge(decision: Decision, choice: Choice) -> Answer:
    position = decision.position
    loss = advise(position).loss(choice)
    if loss < SMALLEST_LOSS:
        return Answer(_("That’s it!"), reason_for(position, choice), "pleased", is_settled=True)
    values = {"move": name_choice(position, choice), "points": decimal(loss)}
    line = _("%(move)s: %(points)s points short of the best.") % values
    if choice == decision.choice:
        return Answer(_("That’s the move from the game."), line, "thinking")
    if loss < decision.loss:
        return Answer(_("Better, but there is more."), line, "thinking")
    return Answer(_("Not that one. Have another go."), line, "sorry")
