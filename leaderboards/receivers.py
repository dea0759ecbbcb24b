"""Where this app takes part in the apps below it."""

from typing import Any

from accounts import hooks as account_hooks
from accounts.models import Player
from games import hooks as game_hooks
from games.models import Game
from leaderboards import ownership, table
from leaderboards.services import counting, standings
from leaderboards.services.standings import become_sole_writer
from rulings import hooks as ruling_hooks


def connect() -> None:
    """A new name needs nothing: rows hold the player, never the name."""
    game_hooks.game_ended.connect(_count_game)
    game_hooks.table_additions.append(table.addition)
    game_hooks.table_page_heads.append("leaderboards/table_head.html")
    account_hooks.player_locking.connect(_player_locking)
    account_hooks.guest_signed_up.connect(_guest_signed_up)
    account_hooks.guest_merging.connect(_guest_merging)
    account_hooks.player_deleting.connect(_player_deleting)
    account_hooks.exports["statistics"] = ownership.export
    # A void is left to a task, since every later match is rated again.
    ruling_hooks.void_changed.connect(_count_game)
    ruling_hooks.bar_changed.connect(_bar_changed)


def _count_game(*, game: Game, **_: Any) -> None:
    counting.order_count(game)


def _player_locking(**_: Any) -> None:
    become_sole_writer()


def _guest_signed_up(*, player: Player, **_: Any) -> None:
    standings.refresh(player.pk)


def _guest_merging(*, guest: Player, member: Player, **_: Any) -> None:
    ownership.leave(guest, member)


def _player_deleting(*, player: Player, **_: Any) -> None:
    ownership.leave(player, None)


def _bar_changed(*, player: Player, **_: Any) -> None:
    standings.refresh(player.pk)
