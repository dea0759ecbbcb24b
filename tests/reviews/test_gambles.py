from importlib import import_module

import pytest
from django.apps import apps

from games.records import record_of
from reviews.models import ReviewedSeat, StoredReview
from reviews.selectors import progress_of
from reviews.services import REVIEWING
from tests.reviews.games import finished, review_for
from tests.support.tables import all_but
from yatzy.game import ForfeitReason, Game, Seat, Turn
from yatzy.position import Fill, Keep
from yatzy.review import gambles, review_of, storing
from yatzy.rules import CLASSIC, SCANDINAVIAN
from yatzy.sheet import Sheet
from yatzy.solver import advise


def rival(total, *open_boxes, **fields):
    return Seat(Sheet.of(CLASSIC, all_but(CLASSIC, *open_boxes) | {"full_house": total}), **fields)


def is_gamble(sheet, dice, choice, *rivals, rolls_left=2, **turn):
    """Each rival expects 23 from an open box."""
    game = Game(sheet.rules, (Seat(sheet), *rivals), Turn(0, rolls_left, dice, **turn))
    advice = advise(game.position)
    assert advice.loss(choice) > 0.5
    expected = [seat.sheet.total + 23 * len(seat.sheet.open_boxes) for seat in rivals]
    return gambles.is_gamble(game, choice, advice, [advice.best.expected, *expected])


ONLY_CHANCE = Sheet.of(CLASSIC, all_but(CLASSIC, "chance"))
RESIGNED = {"forfeit": ForfeitReason.RESIGNED}


@pytest.mark.parametrize(
    ("rivals", "expected"),
    [
        ([rival(29)], True),
        ([rival(27)], False),
        ([rival(30)], False),
        ([rival(29), rival(40)], False),
        ([rival(29, **RESIGNED)], False),
        ([rival(29), rival(40, **RESIGNED)], True),
        ([rival(24, "chance")], True),
        ([rival(25, "chance")], False),
        ([], False),
    ],
)
def test_throwing_on_from_28_of_30_is_a_gamble_only_if_it_can_win(rivals, expected):
    assert is_gamble(ONLY_CHANCE, (6, 6, 6, 5, 5), Keep((6, 6, 6)), *rivals) is expected


def test_a_stand_in_never_gambles():
    assert not is_gamble(ONLY_CHANCE, (6, 6, 6, 5, 5), Keep((6, 6, 6)), rival(29), timed_out=True)


@pytest.mark.parametrize(("rolls_left", "expected"), [(2, True), (1, False)])
def test_a_die_kept_for_the_last_throw_limits_the_total(rolls_left, expected):
    choice = Keep((5, 6))
    found = is_gamble(ONLY_CHANCE, (6, 6, 6, 5, 5), choice, rival(29), rolls_left=rolls_left)
    assert found is expected


@pytest.mark.parametrize(("total", "expected"), [(481, False), (367, False), (366, True)])
def test_the_best_dice_bring_the_bonus_and_extra_yatzys(total, expected):
    # 72 so far, and 100 and 30 for each of two jokers, one of which wins the bonus of 35.
    filled = all_but(CLASSIC, "sixes", "chance") | {"fives": 25, "fours": 20, "yatzy": 27}
    sheet = Sheet.of(CLASSIC, filled)
    assert is_gamble(sheet, (6,) * 5, Keep((6,) * 4), rival(total)) is expected


@pytest.mark.parametrize(("total", "expected"), [(49, True), (50, False)])
def test_crossing_out_a_box_to_keep_the_yatzy_open(total, expected):
    sheet = Sheet.of(SCANDINAVIAN, all_but(SCANDINAVIAN, "full_house", "yatzy"))
    found = is_gamble(sheet, (1, 2, 4, 6, 6), Fill("full_house"), rival(total), rolls_left=0)
    assert found is expected


@pytest.mark.postgres_too
def test_a_review_stored_with_a_false_gamble_is_put_right_with_the_profile(ada, monkeypatch):
    game, solo = finished(ada, levels=("easy", "hard")), finished(ada)
    review_for(solo)
    with monkeypatch.context() as before:
        before.setattr("yatzy.review.analysis.is_gamble", lambda *_: True)
        before.setattr("reviews.services.in_child", lambda function, *given: function(*given))
        excused = review_for(game)
    REVIEWING.do_all_now()
    StoredReview.objects.update(format=1)
    assert ReviewedSeat.objects.get(seat__game=game).habits == {}

    import_module("reviews.migrations.0002_judge_gambles_anew").order_anew(apps, None)
    assert StoredReview.objects.get(game=solo).format == storing.FORMAT
    import_module("reviews.migrations.0004_reviews_become_jobs").make_jobs(apps, None)
    assert list(REVIEWING.waiting()) == [game.pk]
    REVIEWING.do_all_now()

    slips = progress_of(ada.player, is_own=True).mistakes.values()
    moves = {slip.move for habit in slips for slip in habit if slip.game_id == game.pk}
    review = review_of(record_of(game))
    mistakes = review.seats[0].mistakes
    assert moves == {found.number for found in mistakes if not found.event.verdict.gamble} != set()
    assert review_for(game) == review != excused
