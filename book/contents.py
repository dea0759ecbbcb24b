"""A book as it is read: its nights, and who is who in them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cache

from django.utils.translation import gettext as _

from book.models import Spelling
from book.names import handle_of, person_key
from core.refusals import NotFound
from yatzy.rules import Rules


@dataclass(eq=False, slots=True)
class Score:
    """One player's column on one night."""

    written: str
    total: int
    place: int
    left_early: bool
    person: "Person | None" = None
    is_namesake: bool = False
    """It counts for nobody, since another seat at the table goes by the same person's name."""

    @property
    def name(self) -> str:
        return self.person.name if self.person else self.written


@dataclass(eq=False, slots=True)
class Night:
    id: str
    """The pad's or the game's. It opens that for anyone, so only the keeper may see it."""
    is_pad: bool
    rules: Rules
    finished_at: datetime
    date: date
    title: str
    scores: list[Score]
    """Empty while a pad that was finished lies open again."""

    @property
    def handle(self) -> str:
        return handle_of(self.id)

    def is_won_by(self, score: Score) -> bool:
        """A shared first place is a win for each. Nobody wins alone."""
        return score.place == 1 and len(self.scores) > 1


@dataclass(eq=False, slots=True)
class Person:
    key: str
    name: str = ""
    played: list[tuple[Night, Score]] = field(default_factory=list)
    """Oldest first."""

    @property
    def handle(self) -> str:
        return handle_of(self.key)


class Book:
    def __init__(self, nights: Iterable[Night], spellings: Iterable[Spelling]) -> None:
        in_order = sorted(nights, key=lambda night: (night.date, night.finished_at, night.id))
        self.nights = [night for night in in_order if night.scores]
        self.reopened = [night for night in in_order if not night.scores]
        self.spellings = {spelling.key: spelling for spelling in spellings}
        self.people: dict[str, Person] = {}
        self._key = cache(person_key)
        for night in self.nights:
            self._seat_people(night)
        for person in self.people.values():
            own = self.spellings.get(person.key)
            written = (score.written for _night, score in person.played)
            person.name = own.person if own else usual_spelling(written)

    def key_for(self, name: str) -> str:
        """That of the person whom this name stands for."""
        spelling = self.spellings.get(self._key(name))
        return self._key(spelling.person if spelling else name)

    def keys_at(self, night: Night) -> set[str]:
        """Also of namesakes, who count for nobody there."""
        return {self.key_for(score.written) for score in night.scores}

    def spellings_of(self, person: Person) -> list[Spelling]:
        """Their own name's among them, if they were ever merged or renamed."""
        return [row for row in self.spellings.values() if self._key(row.person) == person.key]

    def person(self, handle: str) -> Person:
        """Also by the handle that they had before a merge or a new name."""
        for person in self.people.values():
            if person.handle == handle:
                return person
        for key, spelling in self.spellings.items():
            if handle_of(key) == handle and self._key(spelling.person) in self.people:
                return self.people[self._key(spelling.person)]
        raise NotFound(_("This book has no such person."))

    def _seat_people(self, night: Night) -> None:
        for key, score in self._claims(night):
            if key not in self.people:
                self.people[key] = Person(key)
            score.person = self.people[key]
            score.person.played.append((night, score))

    def _claims(self, night: Night) -> Iterator[tuple[str, Score]]:
        """A person has one seat at a table."""
        seats: dict[str, list[Score]] = {}
        for score in night.scores:
            if key := self.key_for(score.written):
                seats.setdefault(key, []).append(score)
        for key, scores in seats.items():
            meant = scores
            if len(scores) > 1:
                meant = self._likeliest(key, scores)
                for score in scores:
                    score.is_namesake = meant != [score]
            if len(meant) == 1:
                yield key, meant[0]

    def _likeliest(self, key: str, scores: list[Score]) -> list[Score]:
        """The seats under the person's own name, or else under the oldest of their spellings."""
        written = {self._key(score.written) for score in scores}
        chosen = key if key in written else min(written, key=lambda it: self.spellings[it].pk)
        return [score for score in scores if self._key(score.written) == chosen]


def usual_spelling(written: Iterable[str]) -> str:
    """Anna before anna and ANNA, and then the commonest."""
    counts = Counter(written)
    return max(counts, key=lambda name: (name not in (name.lower(), name.upper()), counts[name]))
