"""What the nights add up to. Rules that play alike are counted together."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from book.contents import Night, Person, Score
from yatzy.rules import Rules

Played = tuple[Night, Score]


class Standing(NamedTuple):
    """One person's on one set of rules. A sheet that was left early is no best, and in no mean."""

    rules: Rules
    games: int
    wins: int
    best: Played | None
    mean: float | None


@dataclass(slots=True)
class HeadToHead:
    other: Person
    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


class Record(NamedTuple):
    rules: Rules
    holders: list[Played]
    """All who have reached the highest total, the first to do so first."""


def wins_in(played: Iterable[Played]) -> int:
    return sum(night.is_won_by(score) for night, score in played)


def standings_of(person: Person) -> list[Standing]:
    """The rules that they play most come first."""
    standings = []
    for rules, played in _by_rules(person.played).items():
        whole = [(night, score) for night, score in played if not score.left_early]
        best = max(whole, key=lambda each: each[1].total, default=None)
        mean = fmean(score.total for _, score in whole) if whole else None
        standings.append(Standing(rules, len(played), wins_in(played), best, mean))
    return sorted(standings, key=lambda standing: -standing.games)


def head_to_heads(person: Person) -> list[HeadToHead]:
    """By who placed higher, whoever else was at the table. The most met come first."""
    met: dict[Person, HeadToHead] = {}
    for night, own in person.played:
        for score in night.scores:
            if score.person and score is not own:
                tally = met.setdefault(score.person, HeadToHead(score.person))
                tally.ahead += own.place < score.place
                tally.level += own.place == score.place
                tally.behind += own.place > score.place
    return sorted(met.values(), key=lambda tally: -tally.games)


def records_in(nights: list[Night]) -> list[Record]:
    """The highest full sheet on each set of rules, the most played first."""
    whole = (
        (night, score)
        for night in nights
        for score in night.scores
        if (score.person or score.is_namesake) and not score.left_early
    )
    records = []
    for rules, played in _by_rules(whole).items():
        highest = max(score.total for _, score in played)
        records.append(Record(rules, [each for each in played if each[1].total == highest]))
    counts = Counter(night.rules for night in nights)
    return sorted(records, key=lambda record: -counts[record.rules])


def _by_rules(played: Iterable[Played]) -> dict[Rules, list[Played]]:
    groups: dict[Rules, list[Played]] = {}
    for each in played:
        groups.setdefault(each[0].rules, []).append(each)
    return groups
