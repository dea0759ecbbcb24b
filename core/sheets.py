"""Score sheets as every app names them and offers them."""

from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext

from yatzy.boxes import FACES, Box
from yatzy.rules import RULES, Rules


def box_name(box: Box) -> str:
    return pgettext(box.name_context, box.name) if box.name_context else gettext(box.name)


def in_points(points: int) -> str:
    return ngettext("%(points)d point", "%(points)d points", points) % {"points": points}


def yatzy_points(rules: Rules) -> str:
    """Such as "50", or "5–30" where the box pays its dice."""
    scores = [rules.yatzy_box.score((face,) * rules.dice) for face in FACES]
    return "–".join(map(str, sorted({min(scores), max(scores)})))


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
