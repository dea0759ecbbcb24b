"""Holds the database against what the drill's players were told. JSON in, JSON out."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

import django

django.setup()

from accounts.models import User
from benchmarks.rig.services import wait_for
from games.models import Game, Move, Seat, Status
from games.records import record_of
from leaderboards.models import Result, Tally
from leaderboards.services import counting
from yatzy.errors import BadRecord
from yatzy.replay import replay


def lost_moves(acknowledged: list[dict[str, Any]]) -> Iterator[str]:
    stored = {(move.game_id, move.number): move.entry for move in Move.objects.all()}
    told = Counter((move["game"], move["number"]) for move in acknowledged)
    for move in acknowledged:
        key = move["game"], move["number"]
        expected = {"type": "score", "box": move.get("box")}
        if move["type"] == "roll":
            dice = [int(die) for die in move["dice"]]
            expected = {"type": "roll", "keep": move.get("keep", []), "dice": dice}
        if told[key] > 1 or not stored.get(key, {}).items() >= expected.items():
            yield f"Acknowledged {told[key]} times as {move}, but stored as {stored.get(key)}"


def lost_members(names: list[str]) -> Iterator[str]:
    for name in set(names) - set(User.objects.values_list("username", flat=True)):
        yield f"{name} was signed in, but has no account."


def broken_games(games: list[Game]) -> Iterator[str]:
    for game in games:
        record = record_of(game)
        if game.status != Status.FINISHED:
            yield f"Game {game} is {game.status}."
        if any(move["type"] == "timeout" for move in record["moves"]):
            yield f"Somebody lost a turn in game {game}."
        try:
            if replay(record) != game.state:
                yield f"Game {game} replays to another state."
        except BadRecord as error:
            yield f"Game {game} does not replay: {error}"


def miscounted_results() -> Iterator[str]:
    wait_for(lambda: not counting.COUNTING.waiting().exists(), seconds=120)
    finished = Seat.objects.filter(game__status=Status.FINISHED, player__isnull=False)
    owed = Counter(finished.values_list("game", "player", "total"))
    if Counter(Result.objects.values_list("game", "player", "total")) != owed:
        yield "The results are not one for each finished seat."
    sums = Tally.objects.order_by("player", "rules_key", "mode").values_list("player", "figures")
    counted = list(sums.all())
    counting.rebuild()
    if counted != list(sums.all()):
        yield "The statistics differ from those rebuilt from the games."


def main() -> None:
    claims = json.load(sys.stdin)
    games = Game.objects.in_bulk({game_id for game_id, _ in claims["last_seen"]})
    behind = [
        f"A player of game {game_id} never caught up."
        for game_id, version in claims["last_seen"]
        if games[game_id].version != version
    ]
    report = {
        "games": len(games),
        "stored moves, with the bots'": Move.objects.count(),
        # A request to start a game may be stored, and its answer die with the process.
        "games started but never acknowledged": Game.objects.count() - len(games),
        "problems": [
            *lost_moves(claims["acknowledged"]),
            *lost_members(claims["members"]),
            *broken_games(list(games.values())),
            *miscounted_results(),
            *behind,
        ],
    }
    json.dump(report, sys.stdout)


if __name__ == "__main__":
    main()
