"""The reason for a keep. Each function knows one kind of reason, or returns None."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from coach.wording.names import decimal, name_choice, percent
from core.sheets import box_name
from yatzy.boxes import Anything, Box, Groups, Straight
from yatzy.position import Keep, Position
from yatzy.rules import THROWS_PER_TURN
from yatzy.teaching import bonus
from yatzy.teaching.goals import Collect, Raise
from yatzy.teaching.keeps import Aim, KeepReason

_ONE_MORE = {
    # Translators: these are goals, as in "35% for a second 6". The face is a digit.
    1: gettext_noop("a %(face)d"),
    2: gettext_noop("a second %(face)d"),
    3: gettext_noop("a third %(face)d"),
    4: gettext_noop("a fourth %(face)d"),
    5: gettext_noop("a fifth %(face)d"),
    6: gettext_noop("a sixth %(face)d"),
}
_SEVERAL = {
    # Translators: the "s" after the face is an English plural, as in "two or more 6s".
    2: gettext_noop("two or more %(face)ds"),
    3: gettext_noop("three or more %(face)ds"),
    4: gettext_noop("four or more %(face)ds"),
    5: gettext_noop("five or more %(face)ds"),
}


def keep_reason(position: Position, keep: Keep, reason: KeepReason) -> str:
    aim, rules = reason.aims[0], position.sheet.rules
    kinds = (_joker, _points, _bonus_decided, _safe, _two_aims, _passing_over, _horizon, _pace)
    sentence = next(filter(None, (kind(position, keep, reason) for kind in kinds)), None)
    by_chance = sorted(reason.aims, key=lambda aim: aim.prospect)
    rarer, likelier = by_chance[0], by_chance[-1]
    # Translators: as in "Keep 6-6: 31% for a third 6."
    return (sentence or _("%(move)s: %(chance)s for %(goal)s.")) % {
        "move": name_choice(position, keep),
        "box": box_name(aim.box),
        "goal": _goal(position, keep, aim),
        "chance": percent(aim.prospect),
        "mean": decimal(aim.prospect),
        "points": aim.goal.face * aim.goal.count if isinstance(aim.goal, Collect) else 0,
        "likelier_goal": _goal(position, keep, likelier),
        "likelier": percent(likelier.prospect),
        "rarer_goal": _goal(position, keep, rarer),
        "rarer": percent(rarer.prospect),
        "safe": box_name(reason.safe) if reason.safe else "",
        "passed": reason.passed_over,
        "passed_box": box_name(rules.boxes[reason.passed_over - 1]) if reason.passed_over else "",
        "throws": position.rolls_left,
    }


def _joker(position: Position, keep: Keep, reason: KeepReason) -> str | None:
    if not position.sheet.is_joker(position.dice):
        return None
    if isinstance(reason.aims[0].goal, Raise):
        return _("%(move)s, giving up the joker: %(box)s then averages %(mean)s.")
    return _("%(move)s, giving up the joker: %(chance)s for %(goal)s.")


def _points(position: Position, keep: Keep, reason: KeepReason) -> str | None:
    aim = reason.aims[0]
    if not isinstance(aim.goal, Raise):
        return None
    if isinstance(aim.box.pays, int) and aim.box.needs == Anything():
        return _("%(move)s: %(box)s pays the same for any dice.")
    if reason.safe == aim.box:
        return _("%(move)s: %(box)s is safe, and throwing on averages %(mean)s.")
    if reason.safe:
        return _("%(move)s: %(safe)s is safe, or %(box)s averages %(mean)s.")
    return _("%(move)s and go for high dice: %(box)s then averages %(mean)s.")


def _bonus_decided(position: Position, keep: Keep, reason: KeepReason) -> str | None:
    aim = reason.aims[0]
    if reason.is_hedged or not position.sheet.rules.bonus:
        return None
    if aim.wins_bonus:
        return _("%(move)s: %(chance)s for %(goal)s, and with it the bonus.")
    is_enough = aim.box.score(keep.faces) >= bonus.missing(position.sheet) > 0
    if aim.box.is_top and is_enough:
        return _("%(move)s: the bonus is safe, with %(chance)s for %(goal)s.")
    return None


def _safe(position: Position, keep: Keep, reason: KeepReason) -> str | None:
    return _("%(move)s: %(safe)s is safe, %(chance)s for %(goal)s.") if reason.safe else None


def _two_aims(position: Position, keep: Keep, reason: KeepReason) -> str | None:
    if len(reason.aims) == 1 or not keep.faces:
        return None
    return _("%(move)s: %(likelier)s for %(likelier_goal)s, %(rarer)s for %(rarer_goal)s.")


def _passing_over(position: Position, keep: Keep, reason: KeepReason) -> str | None:
    sheet, box = position.sheet, reason.aims[0].box
    if reason.passed_over is None or (box.is_top and sheet.rules.forced):
        return None
    if box.is_top and sheet.points[reason.passed_over - 1] is not None:
        return _("%(move)s, as %(passed_box)s is filled: %(chance)s for %(goal)s.")
    if reason.passed_over < keep.faces[0] and not isinstance(box.pays, int):
        return _("%(move)s, as %(passed)ds score less: %(chance)s for %(goal)s.")
    return None


def _horizon(position: Position, keep: Keep, reason: KeepReason) -> str | None:
    if position.rolls_left < THROWS_PER_TURN:
        return None
    return _("%(move)s: %(chance)s for %(goal)s within %(throws)d throws.")


def _pace(position: Position, keep: Keep, reason: KeepReason) -> str | None:
    aim, sheet = reason.aims[0], position.sheet
    if not (isinstance(aim.goal, Collect) and aim.box.is_top and keep.faces):
        return None
    if not bonus.is_at_stake(sheet):
        return _("%(move)s: %(chance)s for %(goal)s, and %(points)d in %(box)s.")
    spare = aim.goal.count - bonus.even_share(sheet.rules)
    if position.rolls_left > 1 and spare > 0:
        if sheet.bonus_pace < 0:
            return _("%(move)s: %(chance)s for %(goal)s, to catch up on the bonus.")
        return _("%(move)s: %(chance)s for %(goal)s, to get ahead on the bonus.")
    if position.rolls_left > 1 and spare == 0 and sheet.bonus_pace >= 0:
        return _("%(move)s: %(chance)s for %(goal)s, to stay on pace for the bonus.")
    return _("%(move)s: %(chance)s for %(goal)s, and %(points)d toward the bonus.")


def _goal(position: Position, keep: Keep, aim: Aim) -> str:
    if not isinstance(aim.goal, Collect):
        return _box_as_goal(position, aim.box)
    face, count = aim.goal.face, aim.goal.count
    if not aim.box.is_top:
        return _("a pair of %(face)ds") % {"face": face}
    if count == keep.faces.count(face) + 1:
        return _(_ONE_MORE[count]) % {"face": face}
    if count == position.sheet.rules.dice:
        return _("nothing but %(face)ds") % {"face": face}
    return _(_SEVERAL[count]) % {"face": face}


def _box_as_goal(position: Position, box: Box) -> str:
    name = {"box": box_name(box)}
    if position.sheet[box.key] is not None:
        # Translators: a goal, as in "17% for a joker".
        return _("an extra Yatzy") if position.sheet[box.key] else _("a joker")
    if isinstance(box.needs, Straight):
        # Translators: a goal, as in "33% for the Large straight". The article may be left out.
        return _("the %(box)s") % name
    # "Two pairs" and "Four of a kind" count their own dice, and take no article.
    sizes = box.needs.sizes if isinstance(box.needs, Groups) else ()
    counts_itself = box != position.sheet.rules.yatzy_box and (len(sizes) == 1 or {*sizes} == {2})
    # Translators: a goal, as in "33% for a Full house". The article may be left out.
    return name["box"] if counts_itself else _("a %(box)s") % name
