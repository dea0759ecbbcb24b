"""Where this app takes part in the apps below it."""

from typing import Any

from django.db.models import Q

from accounts import hooks as account_hooks
from accounts.models import Player
from daily import hooks as daily_hooks
from games import hooks as game_hooks
from games.models import Game
from leaderboards.export import statistics_of
from leaderboards.presenters.table import note_for_table
from leaderboards.services import counting, ownership, tallies
from leaderboards.services.lock import become_sole_writer


def connect() -> None:
    """A new name needs nothing: rows hold the player, never the name."""
    game_hooks.game_ended.connect(_game_ended)
    game_hooks.table_additions.append(note_for_table)
    account_hooks.player_locking.connect(_player_locking)
    account_hooks.guest_signed_up.connect(_guest_signed_up)
    account_hooks.guest_merging.connect(_guest_merging)
    account_hooks.player_deleting.connect(_player_deleting)
    account_hooks.exports["statistics"] = statistics_of
    daily_hooks.board_exclusions.append(_barred_or_void)


def _game_ended(*, game: Game, **_: Any) -> None:
    counting.note_ending(game)


def _player_locking(**_: Any) -> None:
    become_sole_writer()


def _guest_signed_up(*, player: Player, **_: Any) -> None:
    tallies.refresh(player.pk)


def _guest_merging(*, guest: Player, member: Player, **_: Any) -> None:
    ownership.merge(guest=guest, member=member)


def _player_deleting(*, player: Player, **_: Any) -> None:
    ownership.withdraw(player)


def _barred_or_void() -> Q:
    return Q(player__bar__isnull=False) | Q(game__void__isnull=False)
