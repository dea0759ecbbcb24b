import json
from contextlib import suppress
from random import Random

import pytest

from yatzy import snapshot
from yatzy.dice import dice_from
from yatzy.errors import IllegalMove
from yatzy.game import ForfeitReason, Game
from yatzy.moves import ExtraRoll, Forfeit, Reclaim, Roll, Score, TakeBack, Timeout, play
from yatzy.rules import RULES


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_every_state_of_a_random_game_survives_json(rules):
    random, source = Random(rules.key), dice_from(bytes(32))
    game = Game.new(rules, [False, False, True], first_seat=1)
    while not game.is_over:
        seat = game.turn.seat
        moves = [
            Roll(seat, salt="s"),
            Roll(seat, (1,)),
            Score(seat, random.choice(rules.boxes).key),
        ]
        moves += [TakeBack(0), ExtraRoll(seat), Timeout(seat), Reclaim(1)]
        with suppress(IllegalMove):
            game = play(game, random.choice([*moves, Forfeit(1, ForfeitReason.TIMED_OUT)]), source)
        assert snapshot.load(json.loads(json.dumps(snapshot.dump(game)))) == game


def test_a_stored_snapshot_stays_readable():
    seat = {
        "sheet": {"yatzy": 50, "fours": 20},
        "extra_yatzys": 1,
        "is_bot": False,
        "salt": "abc",
        "saved_throws": 0,
        "timeouts_in_a_row": 0,
        "forfeit": None,
    }
    turn = {"seat": 0, "rolls_left": 1, "dice": [1, 2, 3, 4, 6], "kept": [0], "throws": 2}
    turn |= {"extra_roll": False, "timed_out": False}
    stored = {
        "rules": "classic",
        "seats": [seat],
        "turn": turn,
        "first_seat": 0,
        "last_score": None,
    }
    game = snapshot.load(stored)
    assert (game.mover.sheet.total, game.turn.dice) == (170, (1, 2, 3, 4, 6))
