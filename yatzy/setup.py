"""All that is settled about a game before its first throw, and the modes as presets of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, NamedTuple, Self

from yatzy.errors import BadSetup
from yatzy.house import house_of, rules_of
from yatzy.rules import RULES, Rules
from yatzy.sheet import Sheet
from yatzy.words import gettext_noop


class DiceScheme(StrEnum):
    SALTED = auto()
    """The game has its own secret, and each seat adds a salt."""
    SHARED = auto()
    """Several games have one secret and no salt, so the same choices get the same dice."""


class Company(StrEnum):
    ALONE = auto()
    BOTS = auto()
    ONE_DEVICE = auto()
    FRIENDS = auto()
    STRANGERS = auto()


class Allowed(StrEnum):
    COACH = auto()
    EXTRA_ROLL = auto()
    TAKE_BACK = auto()
    RECLAIM = auto()
    """Taking back a seat that was lost to the clock."""
    PLAY_AGAIN = auto()
    BOARDS = auto()
    RATING = auto()
    AFTER_CLOSE = auto()
    """Playing shared dice after their round has closed."""


@dataclass(frozen=True)
class Setup:
    """By default every move is allowed. Raises `BadSetup` for an opening that can't be played."""

    rules: Rules
    opening: tuple[tuple[str, int], ...] = ()
    """The boxes that every seat starts with, and their points. Kept in sheet order."""
    dice: DiceScheme = DiceScheme.SALTED
    allowed: frozenset[Allowed] = frozenset(
        {Allowed.EXTRA_ROLL, Allowed.TAKE_BACK, Allowed.RECLAIM}
    )
    company: Company = Company.ALONE
    _sheet_key: str = field(init=False, repr=False)
    """Equal rules may go by different names, and then their setups differ."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "_sheet_key", self.rules.key)
        if self.opening:
            _check_opening(self.rules, dict(self.opening))
            object.__setattr__(self, "opening", tuple(self.opening_sheet.filled.items()))

    def allows(self, what: Allowed) -> bool:
        return what in self.allowed

    @property
    def is_online(self) -> bool:
        return self.company in (Company.FRIENDS, Company.STRANGERS)

    @property
    def on_one_device(self) -> bool:
        return self.company is Company.ONE_DEVICE

    @property
    def has_shared_dice(self) -> bool:
        return self.dice is DiceScheme.SHARED

    @property
    def is_standard(self) -> bool:
        """A sheet as it is shipped, played from empty."""
        return not self.opening and self.rules == RULES.get(self.rules.key)

    @property
    def opening_sheet(self) -> Sheet:
        return Sheet.of(self.rules, dict(self.opening))

    @property
    def house(self) -> str:
        return house_of(self.rules)

    def sheet_json(self) -> dict[str, Any]:
        """The sheet's key, with the house rules and the opening where there are any."""
        changes = {"house": self.house, "opening": dict(self.opening)}
        return {"rules": self.rules.key} | {name: value for name, value in changes.items() if value}

    def to_json(self) -> dict[str, Any]:
        """Raises `BadSetup` for rules that would not be read back as they are."""
        return self.sheet_json() | {
            "dice": self.dice.value,
            "allowed": sorted(what.value for what in self.allowed),
            "company": self.company.value,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls.from_sheet_json(
            data,
            dice=DiceScheme(data["dice"]),
            allowed=frozenset(map(Allowed, data["allowed"])),
            company=Company(data["company"]),
        )

    @classmethod
    def from_sheet_json(cls, data: Mapping[str, Any], **rest: Any) -> Self:
        rules = rules_of(data["rules"], data.get("house", ""))
        return cls(rules, tuple(data.get("opening", {}).items()), **rest)


def _check_opening(rules: Rules, filled: Mapping[str, int]) -> None:
    sheet = Sheet.of(rules, filled)
    for key, points in filled.items():
        if key not in rules.box_index:
            raise BadSetup(gettext_noop("This sheet has no such box."))
        if type(points) is not int or points not in sheet.possible_scores(rules.box(key)):
            raise BadSetup(gettext_noop('No dice give those points in "%(box)s".'), box=key)
    if not sheet.is_in_order:
        raise BadSetup(sheet.order_rule)
    if sheet.is_full:
        raise BadSetup(gettext_noop("An opening must leave a box open."))


class Preset(NamedTuple):
    company: Company
    allowed: set[Allowed]
    dice: DiceScheme = DiceScheme.SALTED


_CASUAL = {Allowed.COACH, Allowed.EXTRA_ROLL, Allowed.TAKE_BACK, Allowed.PLAY_AGAIN}

PRESETS = {
    "solo": Preset(Company.ALONE, {*_CASUAL, Allowed.BOARDS}),
    "bots": Preset(Company.BOTS, {*_CASUAL, Allowed.BOARDS}),
    "local": Preset(Company.ONE_DEVICE, _CASUAL),
    "online": Preset(Company.FRIENDS, {Allowed.PLAY_AGAIN, Allowed.BOARDS, Allowed.RECLAIM}),
    "quick": Preset(Company.STRANGERS, {Allowed.PLAY_AGAIN, Allowed.BOARDS, Allowed.RATING}),
    "daily": Preset(Company.ALONE, {Allowed.TAKE_BACK}, DiceScheme.SHARED),
    "archive": Preset(
        Company.ALONE, {Allowed.TAKE_BACK, Allowed.COACH, Allowed.AFTER_CLOSE}, DiceScheme.SHARED
    ),
    "event": Preset(Company.ALONE, {Allowed.TAKE_BACK}, DiceScheme.SHARED),
}


def setup_for(mode: str, rules: Rules, opening: Mapping[str, int] | None = None) -> Setup:
    """A mode's setup. Only a standard one counts for the boards or for a rating."""
    company, allowed, dice = PRESETS[mode]
    setup = Setup(rules, tuple((opening or {}).items()), dice, frozenset(allowed), company)
    if setup.is_standard:
        return setup
    return replace(setup, allowed=setup.allowed - {Allowed.BOARDS, Allowed.RATING})
