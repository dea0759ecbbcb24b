from dataclasses import replace
from functools import cache
from math import hypot

import pytest

from yatzy import bots
from yatzy.dice import dice_from
from yatzy.game import Game, Seat
from yatzy.moves import move_for, play
from yatzy.position import Keep
from yatzy.rules import CLASSIC, MAXI, RULES, SCANDINAVIAN
from yatzy.sheet import Sheet
from yatzy.simulation import Estimate, seeded_secrets, solo_totals
from yatzy.solver import table_mean
from yatzy.solver.shelf import table_for

every_level = pytest.mark.parametrize("level", bots.LEVELS)
every_sheet = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)


def play_out(game, level, secret):
    """Returns the finished game and the number of moves, each of which must be a legal choice."""
    source, moves = dice_from(secret), 0
    while not game.is_over:
        position = game.position
        choice = bots.choose(level, position)
        assert choice in [*position.keeps(), *position.fills()]
        game, moves = play(game, move_for(game, choice), source), moves + 1
    return game, moves


@cache
def estimate(rules, level):
    games = 20 if rules.dice > 5 else 100
    return Estimate.of(solo_totals(rules, level, games))


@every_level
@every_sheet
def test_a_bot_fills_the_sheet_with_legal_moves(rules, level):
    game, _ = play_out(Game.new(rules, [True]), level, b"legal")
    assert game.is_finished


@every_level
@pytest.mark.parametrize("rules", [CLASSIC, SCANDINAVIAN, MAXI], ids=lambda rules: rules.key)
def test_a_bot_finishes_when_only_yatzy_is_open(rules, level):
    sheet = Sheet.of(rules, {box.key: 0 for box in rules.boxes if box != rules.yatzy_box})
    throws = 3 + 2 * sheet.turns_played * rules.saves_throws
    game = Game.new(rules, [True])
    game = replace(game, seats=(Seat(sheet, True),), turn=replace(game.turn, rolls_left=throws))
    for secret in seeded_secrets(3):
        finished, moves = play_out(game, level, secret)
        assert finished.is_finished
        assert moves <= throws + 1


@every_level
def test_a_turn_starts_by_throwing_every_die(level):
    assert bots.choose(level, Game.new(CLASSIC).position) == Keep(())


@pytest.mark.parametrize("rules", [CLASSIC, SCANDINAVIAN, MAXI], ids=lambda rules: rules.key)
@pytest.mark.parametrize(("weaker", "stronger"), [("easy", "medium"), ("medium", "hard")])
def test_the_levels_are_apart(rules, weaker, stronger):
    low, high = estimate(rules, weaker), estimate(rules, stronger)
    assert high.mean - low.mean > 2 * hypot(low.standard_error, high.standard_error)


@every_sheet
def test_hard_scores_its_tables_mean(rules):
    mean, error = estimate(rules, "hard")
    assert mean == pytest.approx(table_mean(table_for(rules)), abs=3 * error)


def test_an_estimate_is_the_mean_and_its_standard_error():
    assert Estimate.of([1, 1, 1, 5]) == (2, 1)
