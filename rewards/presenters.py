"""A clip's page, and Hops's tips, whose every figure is worked out from the rule data."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import Any
from urllib.parse import urlsplit

from django.utils.translation import gettext as _

from core.sheets import box_name, yatzy_points
from games.models import Game
from rewards.models import TIP_SECONDS, Viewing
from yatzy.boxes import FACES, Anything, Box, Dice, Groups, Number, Straight, Sum
from yatzy.odds import outcomes_keeping
from yatzy.rules import THROWS_PER_TURN, Rules
from yatzy.sheet import Sheet
from yatzy.teaching.bonus import even_share


@dataclass(frozen=True, slots=True)
class Tip:
    title: str
    captions: tuple[str, str, str]
    """One for each beat: the throw, the keep and the score."""
    box: Box
    thrown: Dice
    landed: Dice
    """The dice that differ from `thrown` are the ones thrown again."""
    extra: str = ""
    """What the score brings beside its points."""
    is_joker: bool = False

    @property
    def dice(self) -> list[tuple[int, int]]:
        return list(zip(self.thrown, self.landed, strict=True))

    @property
    def box_name(self) -> str:
        return box_name(self.box)

    @property
    def points(self) -> int:
        return (self.box.joker_score if self.is_joker else self.box.score)(self.landed)


def present_viewing(game: Game, viewing: Viewing) -> dict[str, Any]:
    clip = viewing.clip
    sponsor = clip and urlsplit(clip.sponsor_url).hostname
    kind_of_clip = _("From our sponsor") if sponsor else _("A short clip")
    return {
        "game": game,
        "version": str(game.version),
        "viewing": viewing,
        "kind": kind_of_clip if clip else _("A tip from Hops"),
        "clip": clip,
        "sponsor": sponsor,
        "tip": None if clip else tip_for(game.state.mover.sheet, variety=viewing.pk),
        "seconds": clip.seconds if clip else TIP_SECONDS,
        "seconds_left": ceil(viewing.seconds_left),
    }


def tip_for(sheet: Sheet, *, variety: int) -> Tip:
    """Prefers a tip about a box that is still open."""
    tips = list(tips_for(sheet.rules))
    useful = [tip for tip in tips if sheet[tip.box.key] is None] or tips
    return useful[variety % len(useful)]


def tips_for(rules: Rules) -> Iterator[Tip]:
    # Its words fit only a threshold that is an even share, with a die to spare.
    each = even_share(rules)
    if rules.bonus and rules.bonus_threshold == each * sum(FACES) and 1 < each < rules.dice:
        yield _bonus(rules)
    yield _yatzy(rules)
    for box in rules.boxes:
        match box.needs:
            case Straight(length=5):
                yield _straight(rules, box)
            case Groups(sizes=(3, 2)):
                yield _full_house(rules, box)
            case Anything() if isinstance(box.pays, Sum):
                yield _chance(rules, box)
            case Groups(sizes=(2, 2, 2)) if rules.saves_throws:
                yield _saved_throws(box)
    if rules.extra_yatzy_bonus and rules.joker_boxes:
        yield _extra_yatzy(rules)


def _bonus(rules: Rules) -> Tip:
    each = even_share(rules)
    values = {"bonus": rules.bonus, "threshold": rules.bonus_threshold, "each": each}
    captions = (
        _("%(threshold)d points in the top boxes win a bonus of %(bonus)d.") % values,
        _("%(each)d dice of each number are just enough.") % values,
        _("One six more puts you 6 points ahead."),
    )
    thrown = ((6,) * each + (2, 1, 3, 4))[: rules.dice]
    landed = ((6,) * (each + 1) + (4, 5, 1))[: rules.dice]
    return Tip(_("The road to the bonus"), captions, _top_box(rules, 6), thrown, landed)


def _yatzy(rules: Rules) -> Tip:
    box, kept = rules.yatzy_box, (4,) * (rules.dice - 1)
    once = _chance_of(box, kept, rules)
    values = {"box": box_name(box), "once": _percent(once), "twice": _percent(1 - (1 - once) ** 2)}
    captions = (
        _("One die short of %(box)s?") % values,
        _("One throw gets it %(once)d times in 100.") % values,
        _("Two throws get it %(twice)d times in 100.") % values,
    )
    return Tip(_("So close!"), captions, box, (*kept, 2), (*kept, 4))


def _straight(rules: Rules, box: Box) -> Tip:
    kept = (2, 3, 4, 5)
    ends = [face for face in (1, 6) if box.score((*kept, face))]
    values = {
        "box": box_name(box),
        "face": ends[0],
        "chance": _percent(_chance_of(box, kept, rules)),
    }
    needs = _("Only a %(face)d makes it a %(box)s.")
    if len(ends) == 2:
        needs = _("Either a 1 or a 6 makes it a %(box)s.")
    captions = (
        _("You have 2, 3, 4 and 5."),
        needs % values,
        _("One throw does that %(chance)d times in 100.") % values,
    )
    thrown, landed = (*kept, 3, 5)[: rules.dice], (*kept, ends[-1], 2)[: rules.dice]
    return Tip(_("Four in a row"), captions, box, thrown, landed)


def _full_house(rules: Rules, box: Box) -> Tip:
    kept = (5, 5, 3, 3)
    values = {"box": box_name(box), "chance": _percent(_chance_of(box, kept, rules))}
    captions = (
        _("Two pairs, and you want %(box)s?") % values,
        _("Keep both pairs: a third of either will do."),
        _("One throw does that %(chance)d times in 100.") % values,
    )
    thrown, landed = (*kept, 1, 6)[: rules.dice], (*kept, 5, 2)[: rules.dice]
    return Tip(_("Build a house"), captions, box, thrown, landed)


def _chance(rules: Rules, box: Box) -> Tip:
    captions = (
        _("Playing for %(box)s, with one last throw?") % {"box": box_name(box)},
        _("A die is worth 3½ on average."),
        _("So keep 4, 5 and 6, and throw the rest."),
    )
    thrown, landed = (6, 2, 4, 1, 5, 3)[: rules.dice], (6, 5, 4, 3, 5, 4)[: rules.dice]
    return Tip(_("Every pip counts"), captions, box, thrown, landed)


def _extra_yatzy(rules: Rules) -> Tip:
    landed = (5,) * rules.dice
    box = rules.joker_boxes[0] if rules.top_before_bottom else _top_box(rules, 5)
    values = {
        "yatzy": box_name(rules.yatzy_box),
        "scored": yatzy_points(rules),
        "extra": rules.extra_yatzy_bonus,
    }
    captions = (
        _("Does your %(yatzy)s box already hold %(scored)s?") % values,
        _("Another Yatzy still fills a box…"),
        _("…and pays %(extra)d points on top.") % values,
    )
    extra = f"+{rules.extra_yatzy_bonus}"
    return Tip(_("A second Yatzy"), captions, box, (*landed[1:], 1), landed, extra, is_joker=True)


def _saved_throws(box: Box) -> Tip:
    saved = {"count": THROWS_PER_TURN - 2}
    captions = (
        _("Throws that you don’t use are saved."),
        _("Happy after two throws? Stop there."),
        _("A later turn gets the one that you saved."),
    )
    extra = _("+%(count)d saved") % saved
    return Tip(_("Save a throw"), captions, box, (6, 6, 4, 4, 5, 1), (6, 6, 4, 4, 5, 5), extra)


def _top_box(rules: Rules, face: int) -> Box:
    return next(box for box in rules.boxes if box.needs == Number(face))


def _chance_of(box: Box, kept: Dice, rules: Rules) -> float:
    return sum(chance for dice, chance in outcomes_keeping(kept, rules.dice) if box.score(dice))


def _percent(chance: float) -> int:
    return round(100 * chance)
