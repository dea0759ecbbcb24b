"""What an editor decides about a day: its game, its words and its targets."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from yatzy.setup import Setup


class Kind(models.TextChoices):
    PLAIN = "plain", _("Plain sheet")
    FORCED = "forced", _("Forced sheet")
    TWIST = "twist", _("Twist")
    SPRINT = "sprint", _("Sprint")


def kind_of(setup: Setup) -> Kind:
    if setup.opening:
        return Kind.SPRINT
    if setup.house:
        return Kind.TWIST
    return Kind.FORCED if setup.rules.forced else Kind.PLAIN


def name_of(setup: Setup) -> str:
    sheet = {"sheet": gettext(setup.rules.name)}
    if setup.opening:
        return gettext("%(sheet)s, sprint") % sheet
    return gettext("%(sheet)s with a twist") % sheet if setup.house else sheet["sheet"]


class Medal(models.TextChoices):
    BADGE = "badge", _("Badge")
    """For a day with one target."""
    BRONZE = "bronze", _("Bronze")
    SILVER = "silver", _("Silver")
    GOLD = "gold", _("Gold")


class Targets(NamedTuple):
    """None of them, the first alone, or all three, rising."""

    target: int | None = None
    silver: int | None = None
    gold: int | None = None

    @property
    def medals(self) -> dict[Medal, int]:
        if self.target and self.silver and self.gold:
            return {Medal.BRONZE: self.target, Medal.SILVER: self.silver, Medal.GOLD: self.gold}
        return {Medal.BADGE: self.target} if self.target else {}

    def earned_by(self, total: int) -> Medal | None:
        reached = [medal for medal, target in self.medals.items() if total >= target]
        return reached[-1] if reached else None


@dataclass(frozen=True, slots=True)
class Plan:
    setup: Setup | None = None
    """None follows the weekly rota, or keeps a game that is frozen."""
    title: str = ""
    message: str = ""
    translations: Mapping[str, str] = field(default_factory=dict)
    """By keys such as `title_sv`. A language that has none gets `title` and `message`."""
    targets: Targets = field(default_factory=Targets)
    wants_medals: bool = False
    """The suggested targets are taken, once they are known."""
