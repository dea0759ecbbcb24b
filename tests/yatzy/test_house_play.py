"""The engine, the bots and the pad under seeded random house rules. None of it needs a table."""

from collections import Counter
from contextlib import suppress
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest

from tests.reviews.records import anything_goes, often_alike
from tests.support.houses import random_house, random_rules, rules_with
from tests.yatzy.referee import TOP, Referee
from yatzy import bots
from yatzy.dice import commitment, dice_from
from yatzy.errors import BadRecord, IllegalMove
from yatzy.game import Game
from yatzy.house import house_of
from yatzy.moves import Score, move_for, play
from yatzy.pad import Pad
from yatzy.record import write_entry, write_setup
from yatzy.replay import replay
from yatzy.rules import CLASSIC
from yatzy.setup import Setup
from yatzy.sheet import Sheet
from yatzy.teaching.possible import most_extra_yatzys, possible_points

every_house = pytest.mark.parametrize("seed", range(36))


def throws(count):
    return list(combinations_with_replacement(range(1, 7), count))


@every_house
def test_every_box_on_every_throw_agrees_with_the_referee(seed):
    rules, referee = random_rules(seed), Referee(*random_house(seed))
    for dice in throws(referee.dice):
        scores = [(box.key, box.score(dice)) for box in rules.boxes]
        assert scores == [(box, referee.score(box, dice)) for box in referee.boxes], dice


def random_turns(rules, random):
    """A sheet is filled with loaded dice. Yields it, the dice, the box and the next sheet."""
    sheet, source = Sheet.of(rules), often_alike(random)
    while not sheet.is_full:
        dice = source(None, rules.dice)
        boxes = list(sheet.options(dice))
        box = "yatzy" if "yatzy" in boxes and random.random() < 0.5 else random.choice(boxes)
        before, sheet = sheet, sheet.fill(box, dice)
        yield before, dice, box, sheet


def test_order_jokers_and_totals_agree_with_the_referee():
    jokers = Counter()
    for seed in range(250):
        rules, referee, extra = random_rules(seed), Referee(*random_house(seed)), 0
        assert rules.saves_throws == (referee.rule["saved_throws"] == "on")
        for before, dice, box, after in random_turns(rules, Random(seed)):
            assert before.options(dice) == referee.options(before.filled, dice), seed
            extra += referee.extra(before.filled, dice)
            assert after.total == referee.total(after.filled) + extra <= rules.highest_score, seed
            jokers[referee.rule["joker"], referee.rule["order"]] += before.is_joker(dice)
            # What a game has reached, an opening and the calculator must take.
            assert after.is_in_order
            assert after[box] in after.possible_scores(rules.box(box)), seed
            assert after[box] in possible_points(rules, rules.box(box)), seed
            assert not extra or after.extra_yatzys <= most_extra_yatzys(after), seed
    kinds = product(["forced", "scored", "free"], ["free", "forced", "top_first"])
    assert all(jokers[kind] for kind in kinds), jokers


@every_house
def test_the_highest_score_can_be_reached(seed):
    rules, referee, sheet, extra = random_rules(seed), Referee(*random_house(seed)), {}, 0
    while boxes := referee.in_turn(sheet):
        box = "yatzy" if "yatzy" in boxes else boxes[0]
        gains = (
            (points + referee.extra(sheet, dice), points)
            for dice in throws(referee.dice)
            if (points := referee.options(sheet, dice).get(box))
        )
        gain, sheet[box] = max(gains)
        extra += gain - sheet[box]
    assert referee.total(sheet) + extra == rules.highest_score


def behaviour(referee):
    """All that can be seen of a small Classic sheet in play, but for its bonus."""
    bottom, seen = referee.boxes[6:], []
    tops = [[], TOP[:1], TOP[1:], TOP]
    bottoms = [boxes for size in range(len(bottom) + 1) for boxes in combinations(bottom, size)]
    for top, filled, points in product(tops, bottoms, [0, 50]):
        sheet = {}
        while box := next((box for box in referee.in_turn(sheet) if box in (*top, *filled)), None):
            sheet[box] = points
        for dice in [(1,) * 5, (6,) * 5, (2, 2, 3, 3, 3), (2, 3, 4, 5, 6)]:
            if options := referee.options(sheet, dice):
                seen.append((*sheet.items(), *options.items(), referee.extra(sheet, dice)))
    return tuple(seen)


def test_rules_are_equal_exactly_when_they_play_alike():
    choices = {
        "full_house": ["25", "off"],
        "large_straight": ["40", "off"],
        "chance": ["dice", "off"],
        "alike": ["on", "off"],
        "order": ["free", "forced", "top_first"],
        "joker": ["forced", "scored", "free", "none"],
        "extra_yatzy": ["0", "100"],
    }
    small = dict.fromkeys(["three_of_a_kind", "four_of_a_kind", "small_straight"], "off")
    found = set()
    for values in product(*choices.values()):
        house = small | dict(zip(choices, values, strict=True))
        rules = rules_with("classic", house)
        found.add((behaviour(Referee("classic", house)), rules, house_of(rules)))
    assert [len(set(column)) for column in zip(*found, strict=True)] == [len(found)] * 3


def played(rules, choose_move, seats, secret):
    game, moves = Game.start(Setup(rules), [False] * seats), []
    while not game.is_over:
        move = choose_move(game)
        before, game = game, play(game, move, dice_from(secret))
        moves.append(write_entry(before, move, game))
    return game, write_setup(game.setup, seats) | {
        "status": "finished",
        "seats": [
            {"sheet": seat.sheet.filled, "total": seat.sheet.total, "place": place}
            for seat, place in zip(game.seats, game.places, strict=True)
        ],
        "moves": moves,
        "commitment": commitment(secret),
        "secret": secret.hex(),
    }


@every_house
def test_games_end_and_replay(seed):
    random = Random(seed)
    game, record = played(random_rules(seed), anything_goes(random), seed % 6 + 1, bytes(32))
    assert record["format"] == 2
    assert replay(record) == game


@pytest.mark.parametrize(("seats", "version"), [(4, 1), (5, 2), (6, 2)])
def test_only_what_the_first_release_could_seat_has_its_format(seats, version):
    game, record = played(CLASSIC, anything_goes(Random(seats)), seats, bytes(32))
    assert record["format"] == version
    assert replay(record) == game
    with pytest.raises(BadRecord, match='"seats"'):
        replay(record | {"format": 1, "seats": record["seats"][:1] * 5})


def test_easy_and_medium_need_no_table_and_medium_is_the_better():
    def choose_move(game):
        return move_for(game, bots.choose(["easy", "medium"][game.turn.seat], game.position))

    games = [played(random_rules(seed), choose_move, 2, bytes([seed]) * 32) for seed in range(9)]
    easy, medium = (sum(game.seats[seat].sheet.total for game, _ in games) for seat in (0, 1))
    assert medium > easy


@every_house
def test_the_pad_agrees_with_the_engine_by_dice_and_by_points(seed):
    rules, referee, random = random_rules(seed), Referee(*random_house(seed)), Random(seed)
    game, by_dice, by_points = Game.new(rules, [False] * 2), Pad(rules, 2), Pad(rules, 2)
    while not game.is_over:
        turn, position = game.turn, game.position
        kinds = [choices for choices in (position.keeps(), position.fills()) if choices]
        move = move_for(game, random.choice(random.choice(kinds)))
        game = play(game, move, often_alike(random))
        if not isinstance(move, Score):
            continue
        sheet, cell = position.sheet, (turn.seat, move.box)
        for box in sheet.open_boxes:
            if box.key not in sheet.options(turn.dice):
                with pytest.raises(IllegalMove):
                    by_dice.write(turn.seat, box.key, turn.dice, turn.throws)
        points = sheet.options(turn.dice)[move.box]
        needs_dice = sheet.is_joker(turn.dice) and points in referee.plain_scores(move.box)
        by_dice = by_dice.write(*cell, turn.dice, turn.throws)
        by_points = by_points.write(*cell, turn.dice if needs_dice else points, turn.throws)
        assert by_dice.sheets == by_points.sheets == tuple(seat.sheet for seat in game.seats)
        assert by_dice.saved_throws(turn.seat) == game.seats[turn.seat].saved_throws
    assert by_dice.places == game.places


@every_house
def test_no_correction_leaves_a_pad_out_of_order_or_unable_to_finish(seed):
    rules, random = random_rules(seed, small=True), Random(seed)
    pad, source = Pad(rules, 3), often_alike(random)

    def write_next(pad, player):
        dice = source(None, rules.dice)
        for box in random.sample(rules.boxes, len(rules.boxes)):
            with suppress(IllegalMove):
                if pad.entry(player, box.key) is None:
                    return pad.write(player, box.key, dice)
        pytest.fail(f"No box takes {dice}")

    while not pad.is_finished:
        is_in_turn = random.random() < 0.8
        player = pad.next_player if is_in_turn else random.choice(sorted(pad.still_playing))
        pad = write_next(pad, player)
        entry, to = random.choice(pad.entries), random.choice(rules.boxes).key
        with suppress(IllegalMove):
            if (luck := random.random()) < 0.4:
                pad = pad.erase(entry.player, entry.box)
            elif luck < 0.7:
                pad = pad.move(entry.player, entry.box, random.randrange(3), to)
        assert all(sheet.is_in_order for sheet in pad.sheets)
        for entry in pad.entries:
            assert entry.points in possible_points(rules, rules.box(entry.box))


def test_on_a_pad_a_scored_joker_follows_a_correction_of_the_yatzy_box():
    pad = Pad(rules_with("classic", {"joker": "scored", "large_straight": "dice"}), 1)
    pad = pad.write(0, "yatzy", 50).write(0, "sixes", 18).write(0, "large_straight", 30)
    assert pad.sheets[0].total == 50 + 18 + 30 + 100
    crossed_out = pad.write(0, "yatzy", 0)
    assert crossed_out.sheets[0].total == 18
    assert crossed_out.write(0, "yatzy", 50).sheets == pad.sheets


def test_on_a_pad_a_free_joker_follows_its_own_top_box():
    pad = Pad(rules_with("classic", {"joker": "free"}), 1)
    pad = pad.write(0, "yatzy", 50).write(0, "sixes", 0).write(0, "large_straight", (6,) * 5)
    assert pad.sheets[0].total == 50 + 40 + 100
    assert pad.move(0, "sixes", 0, "ones").sheets[0].total == 50 + 100
