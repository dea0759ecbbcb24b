"""The dice and the buttons under the sheet."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.presenters.viewpoint import Viewpoint
from games.selectors import bot_waits_for_take_back
from yatzy.rules import THROWS_PER_TURN
from yatzy.setup import Allowed


class Die(NamedTuple):
    position: str
    face: str
    label: str
    is_kept: bool
    is_marked: bool
    may_keep: bool


@dataclass(frozen=True, slots=True)
class Tray:
    dice: list[Die]
    is_idle: bool
    """The dice shown are not this turn's."""
    may_roll: bool
    button: str
    dots: list[bool]
    saved: str
    throws_left: str
    banner: str
    may_call_off: bool
    other_moves: list[str]
    """The routes, besides the roll's, that some button sends a form to."""


def present_tray(view: Viewpoint, marked: tuple[int, ...]) -> Tray:
    state, turn = view.state, view.state.turn
    last = state.last_score
    faces = turn.dice or (last.turn.dice if last else range(1, state.rules.dice + 1))
    saved = _("+%(count)d saved") if state.rules.saves_throws else ""
    keep = _("Keep die %(number)d, a %(face)d")
    may_roll = view.may_move and turn.rolls_left > 0
    is_own_box = last is not None and last.turn.seat in view.seats
    moves = {
        "score": view.may_move,
        "take-back": is_own_box and view.game.setup.allows(Allowed.TAKE_BACK),
        "go-on": bool(view.seats) and bot_waits_for_take_back(view.game),
        "reclaim": any(view.game.may_reclaim(seat) for seat in view.seats),
    }
    return Tray(
        dice=[
            Die(
                position=str(index),
                face=str(face),
                label=keep % {"number": index + 1, "face": face},
                is_kept=index in turn.kept,
                is_marked=index in marked,
                may_keep=may_roll and bool(turn.dice),
            )
            for index, face in enumerate(faces)
        ],
        is_idle=not turn.dice,
        may_roll=may_roll,
        button=_button(view, may_wave_on=moves["go-on"]),
        dots=[index < turn.own_rolls_left for index in range(THROWS_PER_TURN)],
        saved=saved % {"count": turn.rolls_left - turn.own_rolls_left},
        throws_left=throws_left(turn.rolls_left),
        banner=_banner(view),
        other_moves=[route for route, is_open in moves.items() if is_open],
        may_call_off=bool(view.game.awaited)
        and any(not state.seats[seat].forfeit for seat in view.seats),
    )


def throws_left(count: int) -> str:
    if not count:
        return _("No throws left.")
    return ngettext("%(count)d throw left.", "%(count)d throws left.", count) % {"count": count}


def _button(view: Viewpoint, *, may_wave_on: bool) -> str:
    turn = view.state.turn
    if view.may_move:
        return _("Roll") if turn.rolls_left else _("Choose a box")
    if may_wave_on:
        # Translators: a button that lets a bot throw at once. There is room for few letters.
        return _("Go on, %(name)s") % {"name": view.name(turn.seat)}
    return "Hops" if view.state.stand_in_to_move else view.name(turn.seat)


def _banner(view: Viewpoint) -> str:
    """Covers the idle dice where a change of turn is easy to miss."""
    if not view.may_move or view.state.turn.dice:
        return ""
    if view.game.setup.on_one_device:
        return _("%(name)s, your turn") % {"name": view.name(view.state.turn.seat)}
    return _("Your turn") if view.game.setup.is_online else ""
