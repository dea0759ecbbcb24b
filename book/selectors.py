"""Reading a book. It takes three queries, however many nights it has."""

from collections.abc import Iterator
from datetime import date, datetime
from functools import cache
from itertools import groupby, zip_longest
from operator import itemgetter

from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from book.contents import Book, Night, Score, usual_spelling
from book.models import ShareLink
from book.names import person_key
from core.refusals import NotFound
from games.models import Game, Seat, Status
from scorepad.models import ScorePad
from yatzy.house import rules_of
from yatzy.rules import RULES
from yatzy.setup import Company
from yatzy.sheet import Sheet

MOST_NAMES_OFFERED = 50
_LINE_UPS_READ = 200


def book_of(keeper: Player | None) -> Book:
    if keeper is None:
        return Book([], [])
    return Book([*_pad_nights(keeper), *_game_nights(keeper)], keeper.spellings.order_by("pk"))


def link_of(keeper: Player) -> ShareLink | None:
    return ShareLink.objects.filter(keeper=keeper).first()


def keeper_behind(token: str) -> Player:
    if link := ShareLink.objects.select_related("keeper").filter(token=token).first():
        return link.keeper
    raise NotFound(_("This link opens no book. Whoever shared it may have stopped sharing."))


def no_such_night() -> NotFound:
    return NotFound(_("This book has no such night. It may have been deleted."))


def sheets_of(night: Night) -> list[Sheet]:
    if night.is_pad and (pad := ScorePad.objects.filter(pk=night.id).first()):
        # It may have been changed since the night was read.
        if len(pad.names) == len(night.scores):
            return list(pad.state.sheets)
    elif game := Game.objects.filter(pk=night.id).first():
        return [seat.sheet for seat in game.state.seats]
    raise no_such_night()


def one_device_seats(keeper: Player) -> QuerySet[Seat]:
    # Few other games have the keeper in the second seat, so this spares reading their setups.
    games = keeper.seats.filter(index=1).values("game")
    return Seat.objects.filter(game__in=games, game__setup__company=Company.ONE_DEVICE)


def names_to_offer(keeper: Player) -> list[str]:
    """Those who played last come first, each under the name that the book has for them."""
    pads = keeper.score_pads.values_list("names").annotate(at=Max("changed_at"))
    seats = one_device_seats(keeper).exclude(game__caption__is_removed=True)
    games = seats.values_list("name", "index", "game__caption__names").annotate(
        at=Max("game__created_at")
    )
    tables = [*pads.order_by("-at")[:_LINE_UPS_READ]]
    for name, index, given, at in games.order_by("-at", "index")[:_LINE_UPS_READ]:
        tables.append(([(given and given[index]) or name], at))
    if not tables:
        return []
    people = dict(keeper.spellings.values_list("key", "person"))
    key_of = cache(person_key)
    written: dict[str, list[str]] = {}
    for names, _at in sorted(tables, key=itemgetter(1), reverse=True):
        for name in filter(key_of, names):
            meant = people.get(key_of(name), name)
            written.setdefault(key_of(meant), []).append(meant)
    return [usual_spelling(names) for names in written.values()][:MOST_NAMES_OFFERED]


def _pad_nights(keeper: Player) -> Iterator[Night]:
    pads = keeper.score_pads.filter(finished_at__isnull=False, rules_key__in=RULES)
    columns = ("pk", "rules_key", "house", "finished_at", "caption__date", "caption__title")
    for *heading, names, results in pads.values_list(*columns, "names", "results"):
        scores = [Score(name, *result) for name, result in zip(names, results or (), strict=False)]
        yield _night(*heading, scores=scores, is_pad=True)


def _game_nights(keeper: Player) -> Iterator[Night]:
    seats = one_device_seats(keeper).filter(game__status=Status.FINISHED, game__rules_key__in=RULES)
    rows = (
        seats.exclude(game__caption__is_removed=True)
        .order_by("game", "index")
        .values_list(
            *("game", "game__rules_key", "game__setup__house", "game__finished_at"),
            *("game__caption__date", "game__caption__title", "game__caption__names"),
            *("name", "total", "place"),
        )
    )
    for (*heading, given), table in groupby(rows, key=lambda row: row[:-3]):
        scores = [
            Score(name or row[-3], row[-2], row[-1], left_early=False)
            for row, name in zip_longest(table, given or ())
        ]
        yield _night(*heading, scores=scores, is_pad=False)


def _night(
    source_id: str,
    rules_key: str,
    house: str | None,
    finished_at: datetime,
    day: date | None,
    title: str | None,
    *,
    scores: list[Score],
    is_pad: bool,
) -> Night:
    rules, day = rules_of(rules_key, house or ""), day or timezone.localdate(finished_at)
    return Night(source_id, is_pad, rules, finished_at, day, title or "", scores)
