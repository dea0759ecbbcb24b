"""The answer to a move and its pushes share one read of the game, and one render of each view."""

from functools import lru_cache
from threading import RLock

from django.utils.translation import get_language

from games import access
from games.models import Game
from games.presenters.table import render_table


class SharedTable:
    def __init__(self, game_id: str) -> None:
        self._game_id = game_id
        self._lock = RLock()
        self._game: Game | None = None
        self._views: dict[tuple[tuple[int, ...], str, str], str] = {}

    def share(self, game: Game) -> Game:
        """`game` must be committed, and never changed again."""
        with self._lock:
            self._game, self._views = game, {}
            return game

    def game_since(self, version: int) -> Game:
        with self._lock:
            if self._game and self._game.version >= version:
                return self._game
            return self.share(access.game_by_id(self._game_id))

    def render(self, game: Game, seats: tuple[int, ...], site_url: str) -> str:
        """Any other copy of the game than the shared one is rendered afresh."""
        view = (seats, get_language(), site_url)
        with self._lock:
            views = self._views if game is self._game else {}
            if view not in views:
                views[view] = render_table(game, seats, site_url)
            return views[view]


@lru_cache(maxsize=64)
def shared_table(game_id: str) -> SharedTable:
    return SharedTable(game_id)
