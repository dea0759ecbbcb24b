"""The scores that a box can hold, for a player who names the score and not the dice."""

from collections.abc import Mapping

from yatzy.boxes import FACES, Box, Dice
from yatzy.errors import IllegalMove
from yatzy.odds import scores_of
from yatzy.sheet import Sheet
from yatzy.words import gettext_noop, in_runs


def plain_scores(sheet: Sheet, box: Box) -> Mapping[int, Dice]:
    """Each score that needs no joker, lowest first, with dice that give it."""
    return scores_of(box, sheet.rules.dice, may_be_alike=not sheet.jokers)


def joker_throws(sheet: Sheet, box: Box) -> list[Dice]:
    """The further Yatzys that the rules allow in this box."""
    return [dice for dice in sheet.jokers if box.key in sheet.options(dice)]


def dice_for(sheet: Sheet, box: Box, points: int) -> Dice:
    """Dice that give this score. They are a joker only if nothing else gives it."""
    plain = plain_scores(sheet, box)
    # A joker that may not go here is returned too, so that the sheet can say why.
    jokers = {joker_points(sheet, box, dice): dice for dice in sheet.jokers}
    allowed = {joker_points(sheet, box, dice) for dice in joker_throws(sheet, box)}
    if dice := plain.get(points) or jokers.get(points):
        return dice
    raise IllegalMove(
        gettext_noop("No dice give %(points)d in that box. It can hold %(scores)s."),
        points=points,
        scores=in_runs({*plain, *allowed}),
    )


def joker_points(sheet: Sheet, box: Box, dice: Dice) -> int:
    """What a joker pays in a box, whether or not it may go there."""
    return sheet.options(dice).get(box.key, box.joker_score(dice))


def yatzy_behind(box: Box, points: int, count: int, *, is_joker: bool) -> Dice:
    """All dice alike, if this score was a joker or nothing else gives it. Otherwise no dice."""
    if not is_joker and points in scores_of(box, count, may_be_alike=False):
        return ()
    yatzys = ((face,) * count for face in FACES)
    return next((dice for dice in yatzys if box.joker_score(dice) == points), ())
