"""The answer to "Are my dice fair?", in plain words."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _

from leaderboards.figures import FEWEST_DICE, chance_of_as_uneven

UNEVEN = 0.05
RARE = 0.001


class Verdict(NamedTuple):
    headline: str
    explanation: str
    mood: str
    """Hops's face."""


def verdict_on(faces: Counter[int]) -> Verdict:
    if faces.total() < FEWEST_DICE:
        wait = _("It takes %(count)d dice to tell. Dailies don’t count, as their dice are shared.")
        return Verdict(_("Too early to say."), wait % {"count": FEWEST_DICE}, "thinking")
    chance = chance_of_as_uneven(faces)
    if chance >= UNEVEN:
        usual = _("Fair dice are at least this uneven for about %(count)d players in 100.")
        return Verdict(_("They look fair."), usual % {"count": round(100 * chance)}, "pleased")
    if chance >= RARE:
        odd = _("Fair dice do this to about 1 player in %(count)d. It tends to even out.")
        headline = _("A little uneven, as happens.")
        return Verdict(headline, odd % {"count": round(1 / chance)}, "thinking")
    rare = _(
        "Fair dice do this to fewer than 1 player in %(count)d. Open a game and choose Check the "
        "dice to work out every throw from its secret."
    )
    return Verdict(_("Unusually uneven."), rare % {"count": round(1 / RARE)}, "sorry")
