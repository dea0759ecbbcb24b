"""The reason for a box. Each function knows one kind of reason, or returns None."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from coach.wording.names import decimal, name_choice, percent
from core.sheets import box_name
from yatzy.boxes import Number
from yatzy.jokers import JokerRule
from yatzy.position import Fill, Position
from yatzy.teaching import bonus
from yatzy.teaching.fills import FillReason

_RARE = 0.4
# Of what a turn spent on the box averages.
_LOW = 0.85
_WORTH_SAVING = 0.1


def fill_reason(position: Position, reason: FillReason) -> str:
    kinds = (_joker, _bonus_decided, _no_choice, _saving, _pace, _cross_out, _comparison)
    sentence = next(filter(None, (kind(position, reason) for kind in kinds)), None)
    rules, rival = position.sheet.rules, reason.richer or reason.runner_up
    return (sentence or _merit(position, reason)) % {
        "move": name_choice(position, Fill(reason.box.key)),
        "box": box_name(reason.box),
        "points": reason.points,
        "bonus": rules.bonus,
        "extra": rules.extra_yatzy_bonus,
        "missing": bonus.missing(reason.after),
        "pace": abs(reason.after.bonus_pace),
        "usual": decimal(reason.usual_points),
        "chance": percent(reason.usual_chance),
        "rival": box_name(rival.box) if rival else "",
        "rival_points": rival.points if rival else 0,
        "saved": reason.saved_throws,
        "worth": decimal(reason.worth_of_a_throw),
    }


def _joker(position: Position, reason: FillReason) -> str | None:
    """These stand in for the table's own explanation, so each states the rule."""
    sheet = position.sheet
    if not sheet.is_joker(position.dice):
        return None
    if sheet.rules.forced:
        rule = _("A joker! It goes in %(box)s, the next box, for %(points)d.")
    elif sheet.rules.joker_rule is JokerRule.FREE:
        rule = _("A joker may go in any open box. %(move)s.")
    elif reason.box.needs == Number(position.dice[0]):
        rule = _("A joker! It must go in %(box)s while that is open, for %(points)d.")
    elif reason.box.is_top:
        rule = _("A joker, but the bottom is full. %(move)s.")
    else:
        rule = _("A joker fits any bottom box! %(move)s.")
    if reason.after.extra_yatzy_points > sheet.extra_yatzy_points:
        # Translators: the points for an extra Yatzy, after a sentence about the joker.
        return f"{rule} " + _("%(extra)d extra too.")
    return rule


def _bonus_decided(position: Position, reason: FillReason) -> str | None:
    if reason.after.bonus > position.sheet.bonus:
        return _("%(move)s: that wins the bonus of %(bonus)d!")
    if bonus.is_at_stake(position.sheet) and not reason.after.bonus_in_reach:
        if reason.is_best and not reason.is_only_box:
            return _("%(move)s. The bonus is lost, but chasing it would cost more.")
        return _("%(move)s. That puts the bonus out of reach.")
    return None


def _no_choice(position: Position, reason: FillReason) -> str | None:
    if not reason.is_only_box:
        return None
    if position.rolls_left and reason.is_full_marks:
        return _("%(move)s: no throw could score more there.")
    if not reason.points and not position.rolls_left:
        if reason.usual_chance < _RARE:
            return _("%(move)s. No shame: only %(chance)s of tries make it.")
        return _("%(move)s: no other box may take these dice.")
    return None


def _saving(position: Position, reason: FillReason) -> str | None:
    saved, sheet = reason.saved_throws, position.sheet
    if not saved or reason.worth_of_a_throw < _WORTH_SAVING:
        return None
    if reason.is_full_marks:
        return ngettext(
            "%(move)s, the most it pays, and save %(saved)d throw.",
            "%(move)s, the most it pays, and save %(saved)d throws.",
            saved,
        )
    keeps_pace = reason.after.bonus_pace >= max(sheet.bonus_pace, 0)
    if reason.box.is_top and bonus.is_at_stake(sheet) and keeps_pace:
        if reason.after.bonus_pace:
            return ngettext(
                "%(move)s, %(pace)d ahead of the bonus pace, and save %(saved)d throw.",
                "%(move)s, %(pace)d ahead of the bonus pace, and save %(saved)d throws.",
                saved,
            )
        return ngettext(
            "%(move)s, on pace for the bonus, and save %(saved)d throw.",
            "%(move)s, on pace for the bonus, and save %(saved)d throws.",
            saved,
        )
    if reason.is_best and 0 < reason.points < _LOW * reason.usual_points:
        return _("%(move)s: low, but a saved throw is worth %(worth)s points.")
    return ngettext(
        "%(move)s and save %(saved)d throw: it is worth %(worth)s points.",
        "%(move)s and save %(saved)d throws: one is worth %(worth)s points.",
        saved,
    )


def _pace(position: Position, reason: FillReason) -> str | None:
    if not (reason.box.is_top and reason.points and bonus.is_at_stake(position.sheet)):
        return None
    pace, gained = reason.after.bonus_pace, reason.after.bonus_pace - position.sheet.bonus_pace
    if gained < 0 and reason.is_best and not reason.is_only_box:
        if pace < 0:
            return _("%(move)s: the least harm, but %(pace)d behind the bonus pace.")
        return _("%(move)s: low, but still on pace for the bonus.")
    if pace > 0 and gained > 0:
        return _("%(move)s: that makes it %(pace)d ahead of pace for the bonus.")
    if pace > 0:
        return _("%(move)s: still %(pace)d ahead of pace for the bonus.")
    if pace == 0:
        return _("%(move)s: right on pace for the bonus, with %(missing)d to go.")
    if gained > 0:
        return _("%(move)s: that catches up to %(pace)d behind pace for the bonus.")
    if gained == 0:
        return _("%(move)s: its full share of the bonus, with %(missing)d to go.")
    return _("%(move)s: that makes it %(pace)d behind pace for the bonus.")


def _cross_out(position: Position, reason: FillReason) -> str | None:
    if reason.points:
        return None
    if not reason.is_best or reason.is_only_box:
        return _("%(move)s: a turn spent on it averages %(usual)s points.")
    if reason.richer and reason.richer == reason.runner_up:
        return _("%(move)s: a smaller loss than using up %(rival)s for %(rival_points)d.")
    if reason.usual_chance < _RARE:
        return _("%(move)s, the cheapest to lose: only %(chance)s of tries make it.")
    return _("%(move)s, the cheapest to lose: a turn on it averages %(usual)s.")


def _comparison(position: Position, reason: FillReason) -> str | None:
    if reason.richer:
        return _("%(move)s. %(rival)s pays %(rival_points)d, but is worth keeping open.")
    if reason.runner_up and reason.is_best and reason.points < _LOW * reason.usual_points:
        if reason.runner_up.points:
            return _("%(move)s: low, but better than %(rival_points)d in %(rival)s.")
        return _("%(move)s: low, but better than crossing out %(rival)s.")
    return None


def _merit(position: Position, reason: FillReason) -> str:
    if reason.usual_chance < _RARE and reason.is_best:
        if reason.is_only_box:
            return _("%(move)s. Well done: only %(chance)s of tries make it.")
        return _("%(move)s while it is there: only %(chance)s of tries make it.")
    if reason.is_full_marks:
        return _("%(move)s: that is the most this box can pay.")
    if reason.is_best and position.rolls_left:
        return _("%(move)s now: throwing again would gain nothing on average.")
    if reason.points > round(reason.usual_points, 1):
        return _("%(move)s: above the %(usual)s that a turn on it averages.")
    if reason.is_best and reason.runner_up and reason.runner_up.points:
        return _("%(move)s: a fair score, and better than %(rival_points)d in %(rival)s.")
    return _("%(move)s. A turn spent on it averages %(usual)s.")
