"""The book as a table. Readers get it too, so it holds no id and no link."""

from collections.abc import Iterator

from book.contents import Book
from core.spreadsheets import Row
from yatzy.house import house_of

HEADER = (
    "night",
    "date",
    "title",
    "played_on",
    "rules",
    "house",
    "person",
    "written_as",
    "total",
    "place",
    "won",
    "left_early",
)


def rows_of(book: Book) -> Iterator[Row]:
    """One for each seat on each night, oldest first."""
    for number, night in enumerate(book.nights, start=1):
        source, house = "pad" if night.is_pad else "device", house_of(night.rules)
        for score in night.scores:
            yield (
                *(number, night.date, night.title, source, night.rules.key, house),
                *(score.person and score.person.name, score.written),
                *(score.total, score.place, night.is_won_by(score), score.left_early),
            )
