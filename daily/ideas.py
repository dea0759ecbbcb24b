"""The named twists and sprints that editors pick from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from daily import sprints
from yatzy.house import rules_of
from yatzy.rules import Rules
from yatzy.setup import Setup
from yatzy.words import gettext_noop


@dataclass(frozen=True)
class Idea:
    key: str
    """A rota stores it, so it never changes."""
    name: str
    sheet: str
    house: str = ""
    drawn_boxes: int = 0
    """For a sprint that is drawn anew each time: how many boxes are open."""
    open_boxes: tuple[str, ...] = ()
    points: Mapping[str, int] = field(default_factory=dict)
    """Of a set sprint's filled boxes, where they are not the typical ones."""

    @property
    def rules(self) -> Rules:
        return rules_of(self.sheet, self.house)

    @property
    def is_sprint(self) -> bool:
        return bool(self.drawn_boxes or self.open_boxes)

    def setup(self, random: Random) -> Setup:
        if self.drawn_boxes:
            return sprints.drawn(self.rules, self.drawn_boxes, random)
        if not self.open_boxes:
            return Setup(self.rules)
        opening = sprints.leaving_open(self.rules, self.open_boxes, self.points)
        return Setup(self.rules, tuple(opening.items()))

    def describes(self, setup: Setup) -> bool:
        if (setup.rules.key, setup.rules) != (self.sheet, self.rules):
            return False
        left = {box.key for box in setup.opening_sheet.open_boxes} if setup.opening else set()
        return len(left) == self.drawn_boxes if self.drawn_boxes else left == {*self.open_boxes}


_IDEAS = (
    Idea("bonus-bonanza", gettext_noop("Bonus bonanza"), "classic", "bonus:100"),
    Idea("high-bar", gettext_noop("The high bar"), "scandinavian", "bonus:100,bonus_at:73"),
    Idea("no-safety-net", gettext_noop("No safety net"), "classic", "chance:off"),
    Idea("upstairs-first", gettext_noop("Upstairs first"), "scandinavian", "order:top_first"),
    Idea(
        "golden-straights",
        gettext_noop("Golden straights"),
        "scandinavian",
        "small_straight:40,large_straight:50",
    ),
    Idea("yatzy-fever", gettext_noop("Yatzy fever"), "scandinavian", "yatzy:150"),
    Idea("house-party", gettext_noop("House party"), "scandinavian", "full_house:30+dice,alike:on"),
    Idea("piggy-bank", gettext_noop("Piggy bank"), "classic", "saved_throws:on"),
    Idea("final-four", gettext_noop("The final four"), "classic", drawn_boxes=4),
    Idea("high-five", gettext_noop("High five"), "scandinavian", drawn_boxes=5),
    Idea(
        "bonus-hunt",
        gettext_noop("Bonus hunt"),
        "scandinavian",
        open_boxes=("fours", "fives", "sixes"),
        points={"threes": 12},
    ),
    Idea(
        "home-straight",
        gettext_noop("The home straight"),
        "classic",
        open_boxes=("small_straight", "large_straight", "chance"),
    ),
    Idea(
        "castle-builder",
        gettext_noop("Castle builder"),
        "maxi",
        open_boxes=("full_house", "castle", "tower", "chance"),
    ),
)
IDEAS = {idea.key: idea for idea in _IDEAS}


def idea_of(setup: Setup) -> Idea | None:
    """A day that is played like an idea goes by its name, unless it has a title."""
    if setup.is_standard:
        return None
    return next((idea for idea in _IDEAS if idea.describes(setup)), None)
