"""Everything that is stored about a member, as one JSON document."""

import json
from collections.abc import Iterator
from typing import Any

from allauth.account.models import EmailAddress
from django.core.serializers.json import DjangoJSONEncoder
from django.forms.models import model_to_dict
from django.utils import timezone

import daily.ownership
import leaderboards.ownership
import reviews.ownership
import rulings.ownership
import scorepad.ownership
from accounts.forms import PreferencesForm
from accounts.models import Player, User
from accounts.selectors import confirmed_email
from games.records import record_of
from pages.personal_data.history import games_of

FORMAT = 1


def as_json(player: Player) -> Iterator[str]:
    """In pieces, a game at a time, since a member may have many thousands."""
    # Read before the first piece is asked for, so that a failure is no half-written file.
    sections = {
        "format": FORMAT,
        "exported_at": timezone.now(),
        "account": _account(User.objects.get(player=player), player),
        "preferences": model_to_dict(player, [*PreferencesForm.Meta.fields, "last_start"]),
        "statistics": leaderboards.ownership.export(player),
        "daily": daily.ownership.export(player),
        "reviews": reviews.ownership.export(player),
        "score_pads": scorepad.ownership.export(player),
        "rulings": rulings.ownership.export(player),
    }
    return _pieces(sections, player)


def _pieces(sections: dict[str, object], player: Player) -> Iterator[str]:
    yield "{\n" + "".join(f"{_json(name)}: {_json(data)},\n" for name, data in sections.items())
    yield '"games": ['
    separator = "\n"
    for game in games_of(player):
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
