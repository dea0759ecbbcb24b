"""The chance to win, in words."""

from django.utils.translation import gettext as _

from coach.wording.names import decimal, name_choice, percent
from core.sheets import box_name
from yatzy.position import Position
from yatzy.sheet import Sheet
from yatzy.teaching.stakes import Stakes, need_of
from yatzy.winning import Rivals

_MOST_PLACES = 4


def chances_apart(first: float, second: float) -> tuple[str, str]:
    """With the decimals that it takes to tell them apart. Only the certain is 0% or 100%."""
    if percent(first) == percent(second):
        for places in range(1, _MOST_PLACES + 1):
            one, other = (round(100 * chance, places) for chance in (first, second))
            if one != other and 0 < one < 100 and 0 < other < 100:
                words = _("%(number)s%%")
                return (
                    words % {"number": decimal(one, places)},
                    words % {"number": decimal(other, places)},
                )
    return percent(first), percent(second)


def win_reason(position: Position, stakes: Stakes) -> str:
    """Names the best move for winning, and sets it beside the best mean."""
    most, by_mean = chances_apart(stakes.most, stakes.by_mean)
    values = {"move": name_choice(position, stakes.best), "most": most, "by_mean": by_mean}
    if most == by_mean:
        return _("%(move)s: %(most)s to win.") % values
    return _("%(move)s: %(most)s to win, against %(by_mean)s for the best average.") % values


def fall_in_words(stakes: Stakes) -> str:
    most, chosen = chances_apart(stakes.most, stakes.chosen)
    words = _("The chance to win fell from %(most)s to %(chosen)s.")
    return words % {"most": most, "chosen": chosen}


def praise_in_words(stakes: Stakes, loss: float) -> str:
    by_mean, chosen = chances_apart(stakes.by_mean, stakes.chosen)
    return _(
        "Well judged! It gave up %(points)s points, "
        "and raised the chance to win from %(by_mean)s to %(chosen)s."
    ) % {"points": decimal(loss), "by_mean": by_mean, "chosen": chosen}


def need_in_words(sheet: Sheet, rivals: Rivals) -> str:
    """To the mover. It names only what holds whatever the dice bring."""
    need = need_of(sheet, rivals)
    if need.is_enough and need.is_draw_at_best:
        return _("You need %(points)d to draw.") % {"points": need.points - 1}
    if need.box:
        values = {"points": need.points, "box": box_name(need.box)}
        if need.is_enough:
            return _("You need %(points)d, and can’t win without %(box)s.") % values
        return _("You need at least %(points)d, and can’t win without %(box)s.") % values
    if need.is_enough and need.points > 0:
        return _("You need %(points)d.") % {"points": need.points}
    return _("Play to win!")


def rivals_in_words(sheet: Sheet, rivals: Rivals) -> str:
    """For a board that shows only the mover's sheet."""
    scores = []
    for rival in rivals:
        total = rival if isinstance(rival, int) else rival.sheet.total
        boxes = () if isinstance(rival, int) else rival.sheet.open_boxes
        if boxes:
            names = ", ".join(map(box_name, boxes)) if len(boxes) <= 2 else len(boxes)
            scores.append(_("%(total)d (open: %(boxes)s)") % {"total": total, "boxes": names})
        else:
            scores.append(_("%(total)d (finished)") % {"total": total})
    return _("It is %(own)d against %(others)s.") % {
        "own": sheet.total,
        "others": ", ".join(scores),
    }
