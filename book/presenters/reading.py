"""A book as one visitor sees it: its keeper, or someone who has its link."""

from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.labels import tell_apart
from accounts.models import Player
from book.contents import Book, Night, Person, Score
from book.selectors import book_of, no_such_night
from core.faces import NOBODY, Face
from houses.selectors import Shelf


@dataclass(frozen=True, slots=True)
class Portrait:
    name: str
    face: Face
    url: str
    """Empty for a seat that is nobody's."""


class Line(NamedTuple):
    portrait: Portrait
    score: Score
    has_won: bool


class Snapshot(NamedTuple):
    url: str
    title: str
    date: date
    rules: str
    lines: list[Line]
    """In the order of the seats."""

    @property
    def by_place(self) -> list[Line]:
        return sorted(self.lines, key=lambda line: line.score.place)


class Reading:
    """Whatever a page links to comes from here, so that a reader is given no id."""

    def __init__(self, keeper: Player | None, token: str = "") -> None:
        self.book: Book = book_of(keeper)
        self._keeper = keeper or Player()
        self.token, self.is_keeper = token, not token
        self.rules_title = Shelf(keeper).title

    def url(self, route: str = "book", **parts: str) -> str:
        return reverse(route, kwargs=parts | ({"token": self.token} if self.token else {}))

    def night(self, handle: str) -> Night:
        for night in self.book.nights:
            if self._handle(night) == handle:
                return night
        raise no_such_night()

    def night_url(self, night: Night) -> str:
        return self.url("book-night", handle=self._handle(night))

    def portrait(self, person: Person) -> Portrait:
        url = self.url("book-person", handle=person.handle)
        return Portrait(person.name, self._keeper.face_for(person.name), url)

    def snapshot(self, night: Night) -> Snapshot:
        lines = []
        for score, name in zip(night.scores, names_at(night), strict=True):
            portrait = self.portrait(score.person) if score.person else Portrait("", NOBODY, "")
            lines.append(Line(replace(portrait, name=name), score, night.is_won_by(score)))
        title = self.rules_title(night.rules)
        return Snapshot(self.night_url(night), night.title, night.date, title, lines)

    def _handle(self, night: Night) -> str:
        return night.id if self.is_keeper else night.handle


def names_at(night: Night) -> list[str]:
    return tell_apart(
        [
            score.name or _("Player %(number)d") % {"number": number}
            for number, score in enumerate(night.scores, start=1)
        ]
    )
