"""A member's downloads: everything as one JSON document, and their games as a table."""

import json
from collections.abc import Iterator
from datetime import date
from typing import Any, TypedDict

from allauth.account.models import EmailAddress
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F
from django.forms.models import model_to_dict
from django.utils import timezone
from django_stubs_ext import WithAnnotations

import book.ownership
import clubs.ownership
import daily.ownership
import events.ownership
import friends.ownership
import games.ownership
import houses.ownership
import leaderboards.ownership
import notices.ownership
import puzzles.ownership
import reviews.ownership
import rulings.ownership
import scorepad.ownership
from accounts.forms import PreferencesForm
from accounts.models import Player, User
from accounts.selectors import confirmed_email
from core.spreadsheets import Row
from games.models import Game
from games.outcomes import End, how_it_ended
from games.records import record_of
from rulings.selectors import is_void

FORMAT = 1
HEADER = (
    "id",
    "started_at",
    "finished_at",
    "rules",
    "mode",
    "status",
    "name",
    "total",
    "place",
    "forfeited",
    "assisted",
    "rated",
    "opponents",
    "best_opponent_total",
    "link",
    "voided",
    "cut_off",
    "daily_date",
    "house",
)
_BATCH = 200


def as_json(player: Player) -> Iterator[str]:
    """In pieces, a game at a time, since a member may have many thousands."""
    # Read before the first piece is asked for, so that a failure is no half-written file.
    sections = {
        "format": FORMAT,
        "exported_at": timezone.now(),
        "account": _account(User.objects.get(player=player), player),
        "preferences": model_to_dict(player, [*PreferencesForm.Meta.fields, "last_start"])
        | player.face._asdict(),
        "statistics": leaderboards.ownership.export(player),
        "daily": daily.ownership.export(player),
        "events": events.ownership.export(player),
        "clubs": clubs.ownership.export(player),
        "reviews": reviews.ownership.export(player),
        "puzzles": puzzles.ownership.export(player),
        "score_pads": scorepad.ownership.export(player),
        "house_rules": houses.ownership.export(player),
        "book": book.ownership.export(player),
        "waiting": games.ownership.export_waiting(player),
        "friends": friends.ownership.export(player),
        "notifications": notices.ownership.export(player),
        "rulings": rulings.ownership.export(player),
        "reports": rulings.ownership.export_reports(player),
    }
    return _pieces(sections, player)


def _pieces(sections: dict[str, object], player: Player) -> Iterator[str]:
    yield "{\n" + "".join(f"{_json(name)}: {_json(data)},\n" for name, data in sections.items())
    yield '"games": ['
    separator = "\n"
    for game in _games_of(player):
        marks = {"own_seats": game.seats_of(player), "voided": game.is_void}
        yield separator + _json(record_of(game) | marks)
        separator = ",\n"
    yield "\n]}\n"


def _account(user: User, player: Player) -> dict[str, Any]:
    addresses = EmailAddress.objects.filter(user=user).order_by("pk")
    return {
        "name": user.username,
        "former_names": list(user.former_names.values_list("name_key", flat=True)),
        "email": user.email or None,
        "email_confirmed": bool(confirmed_email(user)),
        "email_addresses": list(addresses.values("email", "verified")),
        "language": user.language or None,
        "is_private": player.is_private,
        "joined_at": user.date_joined,
        "last_signed_in_at": user.last_login,
        "last_seen_at": player.last_seen_at,
    }


def _json(data: object) -> str:
    return json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False)


def as_rows(player: Player, site_url: str) -> Iterator[Row]:
    """One for each seat that they held."""
    for game in _games_of(player):
        played = game.state.seats
        for index in game.seats_of(player):
            seat = game.seating[index]
            others = [other for other in game.seating if other is not seat]
            yield (
                game.id,
                game.started_at,
                game.finished_at,
                game.rules_key,
                game.mode,
                game.status,
                seat.recorded_name,
                played[index].sheet.total,
                seat.place,
                played[index].forfeit is not None,
                seat.assisted,
                game.rated,
                ", ".join(other.recorded_name for other in others),
                max((played[other.index].sheet.total for other in others), default=None),
                site_url + game.get_absolute_url(),
                game.is_void,
                how_it_ended(game) == End.DAY_CLOSED,
                game.daily_date,
                game.setup.house,
            )


class Marks(TypedDict):
    is_void: bool
    daily_date: date | None


def _games_of(player: Player) -> Iterator[WithAnnotations[Game, Marks]]:
    """Oldest first, with their seats. Read in batches, with no cursor held open between them."""
    own = Game.objects.filter(pk__in=player.seats.values("game")).order_by("created_at", "pk")
    ids = list(own.values_list("pk", flat=True))
    for start in range(0, len(ids), _BATCH):
        batch = Game.objects.filter(pk__in=ids[start : start + _BATCH]).annotate(
            is_void=is_void("pk"), daily_date=F("attempt__round__challenge__date")
        )
        yield from batch.order_by("created_at", "pk").prefetch_related("seats", "round")
