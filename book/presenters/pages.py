"""The book's front page, and a person's."""

from typing import Any

from django.core.paginator import Paginator
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from book import figures
from book.contents import Night, Person, Score
from book.presenters.reading import Reading
from core.house_rules import differences

NIGHTS_A_PAGE = 12
MOST_LISTED = 100
"""Of people, of sets of rules and of head-to-heads. A night's page leads to everyone in it."""
_MOST_HOLDERS_NAMED = 3


def front_page(reading: Reading, page: str | None) -> dict[str, Any]:
    book = reading.book
    people = sorted(book.people.values(), key=lambda person: -len(person.played))
    return _shelf(reading, book.nights, page) | {
        "night_count": len(book.nights),
        "since": book.nights[0].date if book.nights else None,
        "people": [
            (reading.portrait(person), len(person.played), figures.wins_in(person.played))
            for person in people[:MOST_LISTED]
        ],
        "records": [
            {
                "rules": reading.rules_title(record.rules),
                "differences": differences(record.rules),
                "total": record.holders[0][1].total,
                "holders": [_feat(reading, *each) for each in record.holders[:_MOST_HOLDERS_NAMED]],
            }
            for record in figures.records_in(book.nights)[:MOST_LISTED]
        ],
        "reopened": book.reopened[-MOST_LISTED:] if reading.is_keeper else [],
    }


def person_page(reading: Reading, person: Person, page: str | None) -> dict[str, Any]:
    tallies = figures.head_to_heads(person)
    met = {person, *(tally.other for tally in tallies)}
    # Most often it is the latest name that was mistyped.
    others = [other for other in reversed(reading.book.people.values()) if other not in met]
    return _shelf(reading, [night for night, _score in person.played], page) | {
        "person": reading.portrait(person),
        "games": len(person.played),
        "wins": figures.wins_in(person.played),
        "standings": [
            {
                "rules": reading.rules_title(each.rules),
                "differences": differences(each.rules),
                "figures": each,
                "best": each.best and _feat(reading, *each.best),
            }
            for each in figures.standings_of(person)[:MOST_LISTED]
        ],
        "tallies": [(reading.portrait(tally.other), tally) for tally in tallies[:MOST_LISTED]],
        "others": sorted(others[:MOST_LISTED], key=lambda other: other.key),
        "spellings": [
            row.written for row in reading.book.spellings_of(person) if row.key != person.key
        ],
    }


def _feat(reading: Reading, night: Night, score: Score) -> dict[str, Any]:
    return {
        "name": score.name,
        "total": score.total,
        "occasion": night.title or date_format(night.date, _("j M Y")),
        "url": reading.night_url(night),
    }


def _shelf(reading: Reading, nights: list[Night], number: str | None) -> dict[str, Any]:
    latest_first = nights[::-1]
    page = Paginator(latest_first, NIGHTS_A_PAGE).get_page(number)
    first_pages: dict[int, int] = {}
    for index, night in enumerate(latest_first):
        first_pages.setdefault(night.date.year, index // NIGHTS_A_PAGE + 1)
    return {
        "page": page,
        "snapshots": [reading.snapshot(night) for night in page],
        "years": [(str(year), str(first)) for year, first in first_pages.items()],
    }
