"""Sheets and games for the tests of the chance to win."""

from functools import cache

from tests.reviews.records import often_alike
from yatzy import bots
from yatzy.game import Game
from yatzy.house import rules_of
from yatzy.moves import move_for, play
from yatzy.setup import Setup
from yatzy.sheet import Sheet
from yatzy.solver.builder.solve import solve

_FEW_BOXES = "three_of_a_kind:off,four_of_a_kind:off,small_straight:off"
SHEETS = [("classic", ""), ("scandinavian", ""), ("forced-classic", ""), ("maxi", "")]
HOUSES = [
    ("classic", f"{_FEW_BOXES},chance:off,joker:free,extra_yatzy:200"),
    ("classic", f"{_FEW_BOXES},joker:scored,order:top_first,yatzy:200+dice"),
    ("classic", "bonus:0,order:forced,saved_throws:on"),
    ("maxi", "order:forced,saved_throws:off,alike:on"),
]


@cache
def house_tables():
    return [solve(rules_of(*names), threads=1, library="numpy") for names in HOUSES]


def all_but(rules, *open_boxes, **points):
    return Sheet.of(
        rules, {box.key: 0 for box in rules.boxes if box.key not in open_boxes} | points
    )


def random_sheet(rules, random, open_boxes):
    sheet, source = Sheet.of(rules), often_alike(random)
    while len(sheet.open_boxes) > open_boxes:
        dice = source(None, rules.dice)
        options = sheet.options(dice)
        sheet = sheet.fill(max(options, key=lambda key: options[key] + 20 * random.random()), dice)
    return sheet


def course(rules, seats, random, opening=None):
    """Every state of a game of Easy bots on loaded dice, the finished one too."""
    game = Game.start(Setup(rules, tuple((opening or {}).items())), [True] * seats)
    source = often_alike(random)
    yield game
    while not game.is_over:
        game = play(game, move_for(game, bots.choose("easy", game.position)), source)
        yield game
