from typing import Any

from channels.security.websocket import WebsocketDenier
from django.urls import include, path, re_path, register_converter
from django.urls.converters import StringConverter

from core.ids import ID_LENGTH
from games.consumers import TableConsumer
from games.socket_limits import LimitedSockets
from games.views import challenge, play, quick_match, record, seats, start, table, waiting


class GameIdConverter(StringConverter):
    regex = f"[A-Za-z0-9]{{{ID_LENGTH}}}"


register_converter(GameIdConverter, "game")

_table_patterns = [
    path("", table.page, name="game"),
    path("roll/", play.roll),
    path("score/", play.score),
    path("table/", table.poll),
    path("take-back/", play.take_back),
    path("go-on/", play.wave_bot_on),
    path("give-up/", seats.give_up, name="give-up"),
    path("call-off/", seats.call_off),
    path("look-again/", quick_match.look_again),
    path("away/", seats.step_away),
    path("reclaim/", seats.reclaim),
    path("again/", seats.play_again),
    path("again/withdraw/", seats.withdraw_rematch),
    path("again/decline/", seats.decline_rematch, name="decline-rematch"),
    path("join/", seats.join),
    path("decline/", seats.decline, name="decline"),
    path("withdraw/", seats.withdraw_challenge),
    path("start/", seats.start_with_bots),
    path("react/", seats.react),
    path("qr.svg", seats.qr_code),
    path("check/", record.check_dice, name="check-dice"),
]
urlpatterns = [
    path("games/<game:game_id>/", include(_table_patterns)),
    path("games/new/", start.new_game, name="new-game"),
    path("games/challenge/", challenge.page, name="challenge"),
    path("quick-match/", quick_match.looking, name="quick-match"),
    path("quick-match/away/", quick_match.step_away, name="quick-match-away"),
    path("quick-match/cancel/", quick_match.cancel, name="quick-match-cancel"),
    path("quick-match/hops/", quick_match.play_hops, name="quick-match-hops"),
    path("quick-match/bar/", quick_match.bar, name="quick-match-bar"),
    path("quick-match/leave/", quick_match.leave, name="quick-match-leave"),
    path("waiting/", waiting.listing, name="waiting"),
    path("waiting/join/", waiting.join, name="waiting-join"),
    path("api/v1/games/<game:game_id>/", record.record, name="record"),
]
socket_patterns: list[Any] = [
    path("ws/games/<game:game_id>/", LimitedSockets(TableConsumer.as_asgi())),  # type: ignore[arg-type]
    re_path("", WebsocketDenier.as_asgi()),  # type: ignore[arg-type]
]
