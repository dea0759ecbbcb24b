"""Feats are done in one game that counts for the high scores. Milestones take many games."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.models import Level
from leaderboards.figures import Figures
from leaderboards.models import Outcome
from leaderboards.played import PlayedSeat, yatzys_on
from yatzy.rules import CLASSIC, MAXI, RULES, SCANDINAVIAN, Rules

CLOSE_MARGIN = 3
FINISHED = "finished"
"""The feat that milestones count."""


@dataclass(frozen=True, slots=True)
class Feat:
    key: str
    emblem: str
    """The name of an icon in templates/profile/emblems.html, or a number."""
    name: StrOrPromise
    task: StrOrPromise
    is_done: Callable[[PlayedSeat], bool]


class Achievement(NamedTuple):
    key: str
    emblem: str
    name: StrOrPromise
    task: StrOrPromise
    progress: int
    goal: int = 1

    @property
    def is_earned(self) -> bool:
        return self.progress >= self.goal


def _scores(rules: Rules, points: int) -> Callable[[PlayedSeat], bool]:
    return lambda played: played.game.rules == rules and played.sheet.total >= points


def _beats_hard(played: PlayedSeat) -> bool:
    levels = Level.HARD, Level.CHAMPION
    return any(played.against(played.bots_at(level)) == Outcome.WON for level in levels)


def _wins(played: PlayedSeat) -> bool:
    return played.against(played.rivals) == Outcome.WON


def _beats_a_person(played: PlayedSeat) -> bool:
    seats = played.game.state.seats
    stayed = [seat for seat in played.rivals if not (seats[seat].is_bot or seats[seat].forfeit)]
    return bool(stayed) and _wins(played)


def _wins_narrowly(played: PlayedSeat) -> bool:
    totals = (played.game.state.seats[seat].sheet.total for seat in played.rivals)
    return _wins(played) and 0 < played.sheet.total - max(totals) <= CLOSE_MARGIN


def _throws_a_yatzy_at_once(played: PlayedSeat) -> bool:
    return any(not throw["keep"] and len(set(throw["dice"])) == 1 for throw in played.throws)


FEATS = (
    Feat(FINISHED, "drop", _("First splash"), _("Finish a game."), lambda played: True),
    Feat(
        "bonus",
        "peak",
        _("Top marks"),
        _("Win the top bonus."),
        lambda played: played.sheet.bonus > 0,
    ),
    Feat(
        "yatzy",
        "die",
        _("Yatzy!"),
        _("Score your first Yatzy."),
        lambda played: yatzys_on(played.sheet) > 0,
    ),
    Feat(
        "extra_yatzy",
        "dice",
        _("Encore"),
        _("Score an extra Yatzy."),
        lambda played: played.sheet.extra_yatzys > 0,
    ),
    Feat(
        "one_throw",
        "bolt",
        _("Out of the blue"),
        _("Get all dice alike in a single throw."),
        _throws_a_yatzy_at_once,
    ),
    Feat(
        "no_zero",
        "star",
        _("Clean sheet"),
        _("Finish without a zero."),
        lambda played: all(played.sheet.points),
    ),
    Feat(
        "beat_hard", "crown", _("Pond champion"), _("Beat Hops on Hard or Champion."), _beats_hard
    ),
    Feat(
        "beat_person",
        "cup",
        _("Friendly rival"),
        _("Beat a person who plays to the end."),
        _beats_a_person,
    ),
    Feat(
        "narrow_win",
        "flag",
        _("Photo finish"),
        _("Win by three points or fewer."),
        _wins_narrowly,
    ),
    Feat("classic_300", "300", _("Big fish"), _("Score 300 in Classic."), _scores(CLASSIC, 300)),
    Feat(
        "scandinavian_300",
        "300",
        _("Northern light"),
        _("Score 300 in Scandinavian."),
        _scores(SCANDINAVIAN, 300),
    ),
    Feat("maxi_500", "500", _("Giant leap"), _("Score 500 in Maxi."), _scores(MAXI, 500)),
)


def feats_in(played: PlayedSeat) -> list[str]:
    return [] if played.unranked else [feat.key for feat in FEATS if feat.is_done(played)]


def achievements_of(by_sheet: Mapping[str, Figures]) -> list[Achievement]:
    def times(key: str) -> int:
        return sum(figures.feats[key] for figures in by_sheet.values())

    sheets = sum(figures.feats[FINISHED] > 0 for figures in by_sheet.values())
    every_sheet = _("Finish a game on every sheet.")
    return [
        *(Achievement(f.key, f.emblem, f.name, f.task, times(f.key)) for f in FEATS),
        Achievement("every_sheet", "sheet", _("All-rounder"), every_sheet, sheets, len(RULES)),
        Achievement("hundred", "100", _("Old frog"), _("Finish 100 games."), times(FINISHED), 100),
    ]
