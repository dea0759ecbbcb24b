"""What a keeper may do to their book."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

import scorepad.services
from accounts.models import Player
from accounts.services import locked_player
from book.contents import Book, Night, Person
from book.models import Caption, ShareLink, Spelling
from book.names import person_key
from book.selectors import book_of, no_such_night, one_device_seats
from core.limits import Rate
from core.refusals import NotFound, Refusal, TooMany
from games.models import Game

MOST_SPELLINGS = 1000
READING = Rate(
    "shared-book",
    300,
    60,
    gettext_noop("Too many pages were asked for from your network. Try in a minute."),
)


def caption(keeper: Player, night: Night, changes: Mapping[str, Any]) -> None:
    with _locked_night(keeper, night) as source:
        Caption.objects.update_or_create(**source, defaults=changes)


def delete_night(keeper: Player, night: Night) -> None:
    """A game is also a record with dice to check, so it only leaves the book."""
    with _locked_night(keeper, night) as source:
        if night.is_pad:
            scorepad.services.delete(source["pad"])
        else:
            blank: dict[str, Any] = {"title": "", "date": None, "names": [], "is_removed": True}
            Caption.objects.update_or_create(**source, defaults=blank)


def rename(keeper: Player, handle: str, name: str) -> None:
    """The old name still stands for them."""
    with _locked_book(keeper) as book:
        person, meant = book.person(handle), book.key_for(name)
        if meant != person.key:
            if any(meant in book.keys_at(night) for night in book.nights):
                raise Refusal(_("That name is in the book. If it is the same person, merge them."))
            # Spellings may be left from someone whose nights are all deleted.
            left = [row.pk for row in book.spellings.values() if person_key(row.person) == meant]
            keeper.spellings.filter(pk__in=left).delete()
        _call(keeper, book, [person], name)


def merge(keeper: Player, handle: str, other_handle: str) -> Person:
    """The other's nights become this person's, whose name stays."""
    with _locked_book(keeper) as book:
        person, other = book.person(handle), book.person(other_handle)
        if other is person:
            return person
        both = {person.key, other.key}
        if night := next((night for night in book.nights if both <= book.keys_at(night)), None):
            reason = _(
                "%(name)s and %(other)s sat at the same table on %(date)s, so they are two people."
            )
            day = date_format(night.date, _("j M Y"))
            raise Refusal(reason % {"name": person.name, "other": other.name, "date": day})
        _call(keeper, book, [person, other], person.name)
        return person


def split(keeper: Player, handle: str, spelling: str) -> None:
    """The nights under this spelling are someone else's after all."""
    with _locked_book(keeper) as book:
        person = book.person(handle)
        if person_key(spelling) == person.key:
            raise Refusal(_("That is the name that they go by."))
        own = [row.pk for row in book.spellings_of(person)]
        keeper.spellings.filter(pk__in=own, key=person_key(spelling)).delete()


def share(keeper: Player) -> None:
    with _locked(keeper):
        ShareLink.objects.get_or_create(keeper=keeper)


def stop_sharing(keeper: Player) -> None:
    ShareLink.objects.filter(keeper=keeper).delete()


def _call(keeper: Player, book: Book, people: list[Person], name: str) -> None:
    """Makes every spelling of these people stand for the one who has this name."""
    written = {row.key: row.written for person in people for row in book.spellings_of(person)}
    written |= {person.key: person.name for person in people} | {person_key(name): name}
    added = written.keys() - book.spellings.keys()
    if added and len(book.spellings) + len(added) > MOST_SPELLINGS:
        reason = _("A book remembers at most %(most)d spellings. Let one go first.")
        raise TooMany(reason % {"most": MOST_SPELLINGS})
    Spelling.objects.bulk_create(
        [Spelling(keeper=keeper, key=key, written=it, person=name) for key, it in written.items()],
        update_conflicts=True,
        unique_fields=["keeper", "key"],
        update_fields=["written", "person"],
    )


@contextmanager
def _locked(keeper: Player) -> Iterator[None]:
    with transaction.atomic():
        if locked_player(keeper) is None:
            raise NotFound(_("This book is gone."))
        yield


@contextmanager
def _locked_book(keeper: Player) -> Iterator[Book]:
    with _locked(keeper):
        yield book_of(keeper)


@contextmanager
def _locked_night(keeper: Player, night: Night) -> Iterator[dict[str, Any]]:
    """Gives the pad or the game, under the name that a caption has for it."""
    games = Game.objects.filter(pk__in=one_device_seats(keeper).values("game"))
    rows = keeper.score_pads.all() if night.is_pad else games
    with transaction.atomic():
        source = rows.select_for_update().filter(pk=night.id).first()
        if source is None:
            raise no_such_night()
        yield {"pad" if night.is_pad else "game": source}
