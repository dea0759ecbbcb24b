"""What is true at a table only for now: who is there, in what language, and any reaction."""

import secrets
from functools import lru_cache
from typing import Any

from django.core.cache import cache
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core import push
from games.models import Game
from yatzy.game import MAX_SEATS

REACTIONS = {
    "hello": _("Good luck!"),
    "nice": _("Nice roll!"),
    "ouch": _("Ouch!"),
    "close": _("So close!"),
    "thanks": _("Thanks!"),
    "good_game": _("Good game!"),
}
PRESENCE_SECONDS = 12
_REACTION_SECONDS = 6
_READERS_SECONDS = 3600

Readers = dict[tuple[int, ...], str]
"""By a player's seats, the language that they last read the table in."""


def note_reader(game_id: str, seats: tuple[int, ...], language: str) -> None:
    """Only a hint of which tables are worth rendering for a push."""
    if seats and (known := _readers(game_id)).get(seats) != language:
        known[seats] = language
        cache.set(_readers_key(game_id), dict(known), _READERS_SECONDS)


def readers(game_id: str) -> Readers:
    """A process that has met none of them, such as a worker, learns of them from the cache."""
    known = _readers(game_id)
    if not known:
        known.update(cache.get(_readers_key(game_id), {}))
    return dict(known)


def table_key(seats: tuple[int, ...], language: str) -> str:
    return f"{language}{seats}"


@lru_cache(maxsize=4096)
def _readers(game_id: str) -> Readers:
    return {}


def status(game_id: str) -> dict[str, Any]:
    seat_keys = [_presence_key(game_id, seat) for seat in range(MAX_SEATS)]
    found = cache.get_many([*seat_keys, _reaction_key(game_id)])
    return {
        "present": [seat for seat, key in enumerate(seat_keys) if key in found],
        "reaction": found.get(_reaction_key(game_id)),
    }


def as_told_to(player: Player | None, status: dict[str, Any]) -> dict[str, Any]:
    """The only form in which a status may leave the server, since a reaction lists blocks."""
    reaction = dict(status["reaction"] or {})
    is_hidden = (player and player.pk) in reaction.pop("hidden_from", ())
    return status | {"reaction": None if is_hidden else reaction or None}


def arrive(game_id: str, seat: int) -> None:
    """To be repeated within `PRESENCE_SECONDS`, so that a lost connection needs no goodbye."""
    key = _presence_key(game_id, seat)
    if not cache.touch(key, PRESENCE_SECONDS):
        cache.set(key, True, PRESENCE_SECONDS)
        _announce(game_id)


def leave(game_id: str, seat: int) -> None:
    cache.delete(_presence_key(game_id, seat))
    _announce(game_id)


def react(game_id: str, seat: int, key: str, hidden_from: list[int]) -> None:
    reaction = {"id": secrets.token_hex(4), "seat": seat, "key": key, "hidden_from": hidden_from}
    cache.set(_reaction_key(game_id), reaction, _REACTION_SECONDS)
    _announce(game_id)


def _announce(game_id: str) -> None:
    push.send(Game.group(game_id), {"type": "live.changed", "status": status(game_id)})


def _presence_key(game_id: str, seat: int) -> str:
    return f"present:{game_id}:{seat}"


def _readers_key(game_id: str) -> str:
    return f"readers:{game_id}"


def _reaction_key(game_id: str) -> str:
    return f"reaction:{game_id}"
