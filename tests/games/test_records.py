"""Records of stored games: their shape and their replay."""

from contextlib import suppress
from random import Random

import pytest

from core.refusals import Refusal
from games.models import Game
from games.services import play
from games.services.play import apply_move
from tests.support.tables import stored
from yatzy.game import ForfeitReason
from yatzy.moves import ExtraRoll, Forfeit, Reclaim, Roll, Score, TakeBack, Timeout
from yatzy.replay import replay
from yatzy.rules import RULES


def random_move(random, state):
    seat, count = state.turn.seat, state.rules.dice
    if random.random() < 0.15:
        odd = [TakeBack(random.randrange(2)), ExtraRoll(seat), Timeout(seat), Reclaim(1)]
        return random.choice([*odd, Forfeit(1, ForfeitReason.TIMED_OUT)])
    if state.turn.dice and random.random() < 0.4:
        return Score(seat, random.choice(state.position.fills()).box)
    keep = random.sample(range(count), random.randrange(count)) if state.turn.dice else ()
    return Roll(seat, tuple(keep), f"salt{random.randrange(99)}")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", RULES)
def test_random_legal_games_end_and_replay_to_the_stored_state(ada, rules, seed):
    game, random = ada.start("local", rules, players=2 + seed), Random(f"{rules}{seed}")
    Game.objects.update(secret=random.randbytes(32).hex())
    with play.locked(game.pk) as game:
        for step in range(5000):
            with suppress(Refusal):
                apply_move(game, random_move(random, game.state))
            if step == 30:
                assert replay(ada.record(game)) == stored(game).state
            if game.is_over:
                break
    assert game.status == "finished"
    assert replay(ada.record(game)) == stored(game).state


def test_the_record_has_the_published_shape(ada):
    game = ada.start()
    ada.post(game, "roll", salt="abc")
    ada.post(game, "roll", keep=[1, 0])
    ada.post(game, "score", box="chance")
    record = ada.record(game)
    first, second = (move["dice"] for move in record["moves"][:2])
    assert first[:2] == second[:2]
    assert record["moves"] == [
        {"seat": 0, "type": "roll", "keep": [], "dice": first},
        {"seat": 0, "type": "roll", "keep": [0, 1], "dice": second},
        {"seat": 0, "type": "score", "box": "chance", "points": sum(second)},
    ]
    seat = {"name": "Player 1", "bot": None, "salt": "abc", "assisted": False, "place": None}
    seat |= {"sheet": {"chance": sum(second)}, "total": sum(second)}
    assert record["seats"][0].items() >= seat.items()
    game_fields = {"format": 1, "id": game.pk, "rules": "classic", "mode": "solo", "version": 3}
    game_fields |= {"status": "playing", "to_move": 0, "dice": [], "rolls_left": 3}
    game_fields |= {"finished_at": None, "commitment": game.commitment, "secret": None}
    assert record.items() >= game_fields.items()
    assert record["started_at"] == f"{game.started_at:%Y-%m-%dT%H:%M:%SZ}"


@pytest.mark.parametrize("path", ["games/" + "a" * 16 + "/", "games/x/", "nothing/"])
def test_api_errors_are_json(ada, path):
    response = ada.client.get(f"/api/v1/{path}")
    assert (response.status_code, list(response.json())) == (404, ["error"])


def test_the_api_only_reads(ada):
    response = ada.client.post(f"/api/v1/games/{ada.start().pk}/")
    assert (response.status_code, list(response.json())) == (405, ["error"])
