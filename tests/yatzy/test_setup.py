"""The engine, the snapshot, the record and the review, on other setups than the standard ones."""

import json
from dataclasses import replace

import pytest

from yatzy import bots, snapshot
from yatzy.dice import Throw, commitment, dice_from
from yatzy.errors import BadRecord, BadSetup, IllegalMove
from yatzy.game import ForfeitReason, Game
from yatzy.house import with_house
from yatzy.moves import ExtraRoll, Forfeit, Reclaim, Roll, Score, TakeBack, move_for, play
from yatzy.record import write_entry, write_setup
from yatzy.replay import replay
from yatzy.review import perfect_score, review_of
from yatzy.rules import CLASSIC, FORCED_CLASSIC, MAXI, RULES
from yatzy.setup import PRESETS, Allowed, Setup, setup_for

SECRET = bytes(range(32))
DICE = dice_from(SECRET)
RICH = replace(CLASSIC, bonus=50)
OPENING = {"fours": 20, "fives": 25, "sixes": 24}


def after(game, *moves):
    for move in moves:
        game = play(game, move, DICE)
    return game


def played(mode, rules, opening=None, level="easy", seats=1):
    """The finished game, and its record as it comes out of JSON."""
    game, moves = Game.start(setup_for(mode, rules, opening), [False] * seats), []
    while not game.is_over:
        move = move_for(game, bots.choose(level, game.position))
        before, game = game, play(game, move, DICE)
        moves.append(write_entry(before, move, game))
    record = write_setup(game.setup) | {
        "mode": mode,
        "status": "finished",
        "seats": [
            {"sheet": seat.sheet.filled, "total": seat.sheet.total, "place": place}
            for seat, place in zip(game.seats, game.places, strict=True)
        ],
        "moves": moves,
        "commitment": commitment(SECRET),
        "secret": SECRET.hex(),
    }
    return game, json.loads(json.dumps(record))


@pytest.mark.parametrize("mode", PRESETS)
def test_a_setup_is_read_as_it_was_written(mode):
    for setup in [
        *(setup_for(mode, rules) for rules in RULES.values()),
        setup_for(mode, RICH, OPENING),
    ]:
        read = Setup.from_json(json.loads(json.dumps(setup.to_json(), sort_keys=True)))
        assert (read, hash(read)) == (setup, hash(setup))


def test_the_stored_shape():
    assert setup_for("daily", RICH, {"sixes": 24}).to_json() == {
        "rules": "classic",
        "house": "bonus:50",
        "opening": {"sixes": 24},
        "dice": "shared",
        "allowed": ["take_back"],
        "company": "alone",
    }


def test_only_a_standard_setup_counts_for_boards_and_ratings():
    counted = {Allowed.BOARDS, Allowed.RATING}
    like_forced = setup_for("quick", with_house(CLASSIC, "order:forced,bonus_at:42"))
    assert counted <= setup_for("quick", replace(CLASSIC)).allowed
    for setup in (setup_for("quick", RICH), setup_for("quick", CLASSIC, OPENING), like_forced):
        assert not counted & setup.allowed
    assert Setup(like_forced.rules) != Setup(FORCED_CLASSIC)


def test_rules_that_cannot_be_written_are_played_but_never_stored():
    game = after(Game.new(replace(CLASSIC, bonus=500)), Roll(0))
    assert snapshot.load(snapshot.dump(game), game.setup) == game
    for store in (game.setup.to_json, lambda: write_setup(game.setup)):
        with pytest.raises(BadSetup):
            store()


@pytest.mark.parametrize(
    ("move", "before", "modes"),
    [
        (
            TakeBack(0),
            [Roll(0), Score(0, "chance")],
            {"solo", "bots", "local", "daily", "archive", "event"},
        ),
        (ExtraRoll(0), [Roll(0)] * 3, {"solo", "bots", "local"}),
        (Reclaim(0), [Forfeit(0, ForfeitReason.TIMED_OUT)], {"online"}),
    ],
)
@pytest.mark.parametrize("mode", PRESETS)
def test_the_engine_allows_only_what_the_setup_does(mode, move, before, modes):
    game = after(Game.start(setup_for(mode, CLASSIC), [False, False]), *before)
    if mode in modes:
        assert after(game, move) != game
    else:
        with pytest.raises(IllegalMove):
            after(game, move)


def test_shared_dice_take_no_salt():
    game = after(Game.start(setup_for("daily", CLASSIC)), Roll(0, salt="mine"))
    assert (game.turn.dice, game.mover.salt) == (DICE(Throw("", 0, 0, 0), 5), "")


def test_every_seat_starts_from_the_opening_and_its_boxes_count_as_turns():
    game = after(Game.start(setup_for("local", CLASSIC, OPENING), [False, False], 1), Roll(1))
    assert [seat.sheet.total for seat in game.seats] == [69 + 35] * 2
    assert game.turn.dice == DICE(Throw("", 1, 3, 0), 5)


def test_a_snapshot_keeps_the_rules_and_the_opening():
    setup = setup_for("online", RICH, OPENING)
    game = after(Game.start(setup), Roll(0), Score(0, "chance"))
    data = json.loads(json.dumps(snapshot.dump(game)))
    alone = snapshot.load(data)
    assert (alone, alone.mover.sheet.bonus, alone.setup.opening) == (game, 50, setup.opening)
    assert snapshot.load(data, setup).setup is setup


@pytest.mark.parametrize(
    ("rules", "opening", "fields"),
    [
        (CLASSIC, None, {"format": 1}),
        (RICH, None, {"format": 2, "house": "bonus:50"}),
        (MAXI, OPENING, {"format": 2, "opening": OPENING}),
        (FORCED_CLASSIC, {"ones": 0}, {"format": 2, "opening": {"ones": 0}}),
    ],
)
def test_a_record_replays_with_its_setup(rules, opening, fields):
    game, record = played("local", rules, opening, seats=2)
    assert write_setup(game.setup) == fields | {"rules": rules.key}
    assert (replay(record), replay(record).setup) == (game, game.setup)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": 1}, '"format"'),
        ({"format": 3}, "format 3"),
        ({"house": "bonus:51"}, "total"),
        ({"house": "bonus:-1"}, '"bonus" takes'),
        ({"house": "\ud800:1"}, "no house rule"),
        ({"house": ["bonus:50"]}, '"house"'),
        ({"house": "order:forced"}, "in order"),
        ({"opening": None}, '"dice"'),
        ({"opening": [["ones", 3]]}, '"opening"'),
        ({"opening": {"tower": 0}}, "no such box"),
        *(({"opening": {"twos": points}}, '"twos"') for points in (3, -2, 2.0, None, [2], False)),
        ({"opening": {"chance": 0}}, '"chance"'),
        ({"opening": dict.fromkeys(CLASSIC.box_index, 0) | {"chance": 9}}, "leave a box open"),
    ],
)
def test_a_false_setup_is_a_bad_record(changes, words):
    _, record = played("solo", RICH, OPENING)
    with pytest.raises(BadRecord, match=words):
        replay(record | changes)


def test_a_record_may_not_hold_what_its_mode_forbids():
    _, record = played("solo", CLASSIC)
    box = next(at for at, move in enumerate(record["moves"]) if move["type"] == "score")
    record["moves"][box:box] = [record["moves"][box], {"seat": 0, "type": "take_back"}]
    assert replay(record).is_finished
    with pytest.raises(BadRecord, match="can’t be taken back"):
        replay(record | {"mode": "quick"})


@pytest.mark.parametrize("rules", [CLASSIC, MAXI], ids=["exact", "compact"])
def test_a_review_from_an_opening_adds_up(rules):
    game, record = played("local", rules, OPENING, seats=2)
    for seat, reviewed in zip(game.seats, review_of(record).seats, strict=True):
        assert reviewed.start + reviewed.luck - reviewed.lost == pytest.approx(seat.sheet.total)
        assert len(reviewed.turns) == len(rules.boxes) - len(OPENING)


def test_the_openings_points_do_not_flatter_the_accuracy():
    poor, rich = (
        review_of(played("solo", CLASSIC, {"large_straight": points})[1]).seats[0]
        for points in (0, 40)
    )
    assert poor.lost > 0
    assert rich.accuracy == pytest.approx(poor.accuracy)


def test_perfect_play_starts_from_the_opening():
    game, _ = played("solo", CLASSIC, OPENING, level="hard")
    assert perfect_score(CLASSIC, SECRET, opening=game.setup.opening) == game.mover.sheet.total


def test_a_game_given_other_rules_has_them_in_its_setup():

    assert snapshot.dump(replace(Game.new(CLASSIC), rules=MAXI))["rules"] == "maxi"
