from types import SimpleNamespace

import pytest

from games.models import Game, Seat
from games.presenters.viewpoint import Viewpoint
from reviews.presenters.headline import headline
from yatzy.rules import CLASSIC
from yatzy.setup import setup_for


def sentence(viewer, *figures):
    """`figures` are each seat's luck, points lost and share of its own choices."""
    game = Game(setup=setup_for("bots", CLASSIC))
    game.seating = [Seat(index=0, name="Ada"), Seat(index=1, name="Hops", bot="easy")]
    game.seating.append(Seat(index=2, name="Pebble", bot="easy"))
    del game.seating[len(figures) :]
    seats = [
        SimpleNamespace(luck=luck, lost=lost, accuracy=100 - lost, is_mostly_own=own, total=200)
        for luck, lost, own in figures
    ]
    return headline(Viewpoint(game, viewer), SimpleNamespace(seats=seats, start=250)).sentence


@pytest.mark.parametrize(
    ("ada", "hops", "expected"),
    [
        ((0, 5), (31, 20), "You played better, but Hops had 31 points more luck."),
        ((31, 20), (0, 5), "Hops played better, but you had 31 points more luck."),
        ((31, 5), (0, 20), "You played better than Hops, and had 31 points more luck too."),
        ((-20, 20), (11, 5), "Hops played better, and had 31 points more luck too."),
        ((1, 5), (0, 20), "The luck was even, and you played better."),
        ((0, 5), (1, 20), "The luck was even, and you played better."),
        ((1, 20), (0, 5), "The luck was even, and Hops played better."),
        ((0, 20), (1, 5), "The luck was even, and Hops played better."),
        ((0, 5), (9, 6), "You played as well as Hops, who had 9 points more luck."),
        ((9, 5), (0, 6), "You played as well as Hops, and had 9 points more luck."),
        ((0, 5), (1, 6), "Nothing in it: the luck was even, and so was the play."),
    ],
)
def test_two_players(ada, hops, expected):
    assert sentence((0,), (*ada, True), (*hops, True)) == expected
    assert "you" not in sentence((), (*ada, True), (*hops, True)).lower()


def test_even_luck_at_a_larger_table_says_between_whom():
    said = sentence((0,), (0, 5, True), (1, 20, True), (60, 0, True))
    assert said == "You against Hops. The luck was even, and you played better."


def test_play_is_not_compared_where_a_bot_did_most_of_it():
    assert sentence((0,), (0, 0, False), (9, 20, True)) == "Hops had 9 points more luck than you."


@pytest.mark.parametrize(
    ("luck", "lost", "expected"),
    [
        (12, 1, "Luck gave you 12 points, and your choices cost you 1 point."),
        (-12, 7, "Bad luck cost you 12 points, and your choices cost 7 points."),
        (12, 0.4, "Luck gave you 12 points, and your choices cost you less than a point."),
        (12, 0, "You played perfectly, and luck added 12 points."),
        (-12, 0, "You played perfectly, but bad luck cost you 12 points."),
    ],
)
def test_alone(luck, lost, expected):
    assert sentence((0,), (luck, lost, True)) == expected
    assert "Ada" in sentence((), (luck, lost, True))
