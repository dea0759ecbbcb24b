"""Score sheets as every app names them and offers them."""

from typing import Any

from django import forms
from django.utils.translation import get_language, gettext, gettext_lazy, ngettext, pgettext

from core import branding
from yatzy.boxes import FACES, Anything, Box, Groups, PlusDice
from yatzy.rules import CLASSIC, RULES, SCANDINAVIAN, Rules

_NORDIC_LANGUAGES = ("sv", "nb", "da", "fi")


def box_name(box: Box) -> str:
    return pgettext(box.name_context, box.name) if box.name_context else gettext(box.name)


def in_points(points: int) -> str:
    return ngettext("%(points)d point", "%(points)d points", points) % {"points": points}


def counts_every_die(box: Box, dice: int) -> bool:
    """Whether its points include the sum of all the dice."""
    takes_all = isinstance(box.needs, Groups) and sum(box.needs.sizes) == dice
    is_summed = not isinstance(box.pays, int)
    return box.pays_all_dice or (is_summed and (takes_all or isinstance(box.needs, Anything)))


def box_pays(box: Box, dice: int) -> str:
    """In the few words that a sheet has room for."""
    if isinstance(box.pays, int):
        return in_points(box.pays)
    if isinstance(box.pays, PlusDice):
        return gettext("%(points)d + all dice") % {"points": box.pays.points}
    return gettext("sum of all dice") if counts_every_die(box, dice) else gettext("dice that fit")


def bonus_pays(rules: Rules) -> str:
    bonus = {"bonus": rules.bonus, "threshold": rules.bonus_threshold}
    return gettext("%(bonus)s points for %(threshold)s or more") % bonus


def yatzy_points(rules: Rules) -> str:
    """Such as "50", or "5–30" where the box pays its dice."""
    scores = [rules.yatzy_box.score((face,) * rules.dice) for face in FACES]
    return "–".join(map(str, sorted({min(scores), max(scores)})))


def in_a_line(rules: Rules) -> str:
    """A sheet's size, and what most sets it apart."""
    size = gettext("%(dice)s dice, %(boxes)s boxes.")
    traits = (
        (rules.forced, gettext("They are filled in order, from the top.")),
        (rules.saves_throws, gettext("Throws that you don’t use are saved.")),
        (rules.extra_yatzy_bonus, gettext("Every further Yatzy earns a bonus.")),
        (any(box.needs == Groups((2,)) for box in rules.boxes), gettext("Pairs score too.")),
    )
    trait = next((words for applies, words in traits if applies), "")
    return f"{size % {'dice': rules.dice, 'boxes': len(rules.boxes)}} {trait}".strip()


def first_sheet() -> Rules:
    """For those who have chosen none: the operator's, or what readers of their language know."""
    if own := RULES.get(branding.current().default_sheet):
        return own
    return SCANDINAVIAN if get_language() in _NORDIC_LANGUAGES else CLASSIC


def sheets_in_order() -> list[Rules]:
    """The forced ones come last."""
    return sorted(RULES.values(), key=lambda rules: rules.forced)


class SheetRadios(forms.RadioSelect):
    """Marks the forced sheets, which the stylesheet gives a row of their own."""

    def create_option(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(*args, **kwargs)
        option["attrs"]["data-forced"] = RULES[option["value"]].forced
        return option


def rules_field() -> forms.ChoiceField:
    problem = gettext_lazy("Choose one of the score sheets.")
    return forms.ChoiceField(
        choices={key: gettext_lazy(rules.name) for key, rules in RULES.items()},
        error_messages={"required": problem, "invalid_choice": problem},
        widget=SheetRadios,
    )
