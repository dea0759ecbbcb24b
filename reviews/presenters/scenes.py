"""One decision on the table as it stood: a move of the replay, or the board of a puzzle."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from accounts.labels import Label
from coach.presenters import SMALLEST_LOSS, calculator_url
from coach.wording import name_choice, reason_for
from coach.wording.names import decimal
from coach.wording.winning import fall_in_words, praise_in_words, win_reason
from core.faces import bot_face
from games.presenters.players import PlayerView, present_players
from games.presenters.sheet import present_sheet
from games.presenters.tray import present_tray
from games.presenters.viewpoint import Viewpoint
from reviews.presenters.wording import signed, tone
from yatzy.game import Game as State
from yatzy.position import Choice, Fill, Keep
from yatzy.review import Decision, Review
from yatzy.review.results import SMALLEST_MISTAKE
from yatzy.winning import rivals_in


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

    def name(self, seat: int) -> str:
        """The tray's button would say whose turn it is, and here it is nobody's."""
        return ""


def present_position(
    view: Viewpoint,
    alone: State,
    *,
    chosen: Choice | None,
    marked: Choice | None,
    is_playable: bool,
) -> dict[str, Any]:
    """The sheet and dice of a game with one seat. `marked` is what Hops points at."""
    past, turn = _Past(view.game, (), alone, is_playable), alone.turn
    halves = present_sheet(past, asking="", marked=marked.box if isinstance(marked, Fill) else "")
    marked_dice = marked.positions(turn.dice, prefer=turn.kept) if isinstance(marked, Keep) else ()
    return {
        "turn": _("Turn %(turn)d of %(turns)d")
        % {"turn": alone.mover.sheet.turns_played + 1, "turns": len(alone.rules.boxes)},
        "halves": [
            [
                row._replace(classes=f"{row.classes} is-chosen") if chosen == Fill(row.key) else row
                for row in half
            ]
            for half in halves
        ],
        "tray": present_tray(past, marked_dice),
    }


def mover_of(view: Viewpoint, decision: Decision) -> PlayerView:
    player = present_players(view)[decision.event.seat]
    if not decision.event.by_stand_in:
        return player
    name = stand_in_for(view, decision.event.seat)
    return replace(player, name=name, label=Label(name), face=bot_face("Hops"))


def stand_in_for(view: Viewpoint, seat: int) -> str:
    """By the seat's own name even for its holder, who did not play that turn."""
    return _("Hops for %(name)s") % {"name": view.game.seat_names[seat]}


def present_frame(
    view: Viewpoint, review: Review, decision: Decision, *, shows_answer: bool
) -> dict[str, Any]:
    """A mistake can be tried again, so its better move is held back until it is asked for."""
    number, last, event = decision.number, len(review.decisions), decision.event
    kept_the_points = decision.loss < SMALLEST_MISTAKE
    is_sound = event.verdict.gamble or (kept_the_points and not event.misses_the_win)
    is_riddle = event.is_mistake and not shows_answer
    before, player = event.step.before, mover_of(view, decision)
    turn = replace(before.turn, seat=0, kept=decision.kept)
    scene = present_position(
        view,
        replace(before, seats=(before.mover,), turn=turn),
        chosen=decision.choice,
        marked=None if is_sound or is_riddle else decision.better,
        is_playable=False,
    )
    return scene | {
        "player": player,
        "sheet_owners": [replace(player, index="0")],
        "calculator_url": calculator_url(decision.position, rivals_in(before)),
        "move": str(number),
        "last": str(last),
        "previous": str(max(number - 1, 1)),
        "next": str(min(number + 1, last)),
        "next_mistake": _next_mistake(view, review, number),
        "expected": decimal(event.verdict.expected - event.verdict.luck),
        "luck": signed(decision.luck),
        "luck_tone": tone(decision.luck),
        "played": name_choice(decision.position, decision.choice),
        "grade": _grade(decision) if is_sound else "",
        "kept_the_points": kept_the_points,
        "loss": signed(-decision.loss),
        "comment": " ".join(_comments(decision, is_sound=is_sound, is_riddle=is_riddle)),
        "picture": "img/hops-pleased.svg" if is_sound else "img/hops-thinking.svg",
        "is_riddle": is_riddle,
    }


def _grade(decision: Decision) -> str:
    if _is_praised(decision):
        return _("Played to win")
    return _("Good") if decision.loss else _("Best")


def _is_praised(decision: Decision) -> bool:
    return decision.event.verdict.gamble and decision.loss >= SMALLEST_LOSS


def _comments(decision: Decision, *, is_sound: bool, is_riddle: bool) -> list[str]:
    comments = []
    if decision.event.by_stand_in:
        comments.append(_("A bot stood in."))
    if decision.position.extra_roll and decision.position.rolls_left:
        worth = {"points": decimal(decision.extra)}
        comments.append(_("The extra roll was worth %(points)s.") % worth)
    position, stakes = decision.position, decision.event.verdict.stakes
    if stakes and _is_praised(decision):
        return [*comments, praise_in_words(stakes, decision.loss)]
    if is_sound:
        return [*comments, reason_for(position, decision.choice)]
    if stakes and decision.event.misses_the_win:
        answer = fall_in_words(stakes) if is_riddle else win_reason(position, stakes)
        return [*comments, _("There was a better move."), answer]
    comments.append(_("There was a better move."))
    return comments if is_riddle else [*comments, reason_for(position, decision.best)]


def _next_mistake(view: Viewpoint, review: Review, after: int) -> str:
    """The viewer's own, if they played. After the last comes the first again."""
    seats = view.seats or range(len(review.seats))
    numbers = sorted(found.number for seat in seats for found in review.seats[seat].mistakes)
    others = [number for number in numbers if number != after]
    later = [number for number in others if number > after]
    return str((later or others)[0]) if others else ""
