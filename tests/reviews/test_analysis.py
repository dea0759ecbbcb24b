from collections import Counter
from random import Random

import pytest

from tests.reviews.records import anything_goes, bot, often_alike, record_by
from yatzy.moves import ExtraRoll, Score, TakeBack, Timeout
from yatzy.position import Fill
from yatzy.replay import steps
from yatzy.review import Unfinished, perfect_score, review_of
from yatzy.rules import CLASSIC, MAXI, RULES
from yatzy.simulation import Estimate, seeded_secrets
from yatzy.solver import advise
from yatzy.solver.advice import Adviser
from yatzy.solver.shelf import table_for

every_sheet = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
SECRET = bytes(range(32))


@every_sheet
def test_the_parts_add_up_in_random_games(rules):
    random, seen = Random(rules.key), Counter()
    for _ in range(6):
        record = record_by(anything_goes(random), rules, SECRET, 2, source=often_alike(random))
        review = review_of(record)
        for seat, claimed in zip(review.seats, record["seats"], strict=True):
            parts = seat.start + seat.luck - seat.lost + seat.extra
            assert parts == pytest.approx(claimed["total"], abs=1e-9)
            assert seat.total == claimed["total"]
            assert sum(turn.lost for turn in seat.turns) == pytest.approx(seat.lost)
            assert len(seat.turns) == len(rules.boxes)
        assert min(event.verdict.loss for event in review.events) == 0
        assert min(event.verdict.extra for event in review.events) > -1e-6
        seen.update(move["type"] for move in record["moves"])
        seen["joker"] += sum(
            isinstance(event.choice, Fill) and event.position.sheet.is_joker(event.position.dice)
            for event in review.events
        )
    assert all(seen[kind] for kind in ("extra_roll", "take_back", "timeout", "forfeit", "reclaim"))
    assert seen["joker"] or not rules.jokers or rules.forced


@every_sheet
def test_hard_hops_loses_nothing(rules):
    for secret in seeded_secrets(3):
        [seat] = review_of(record_by(bot("hard"), rules, secret)).seats
        assert (seat.lost, seat.accuracy, seat.mistakes) == (0, 100, [])


@every_sheet
def test_mean_luck_is_zero(rules):
    """A poor player, so that luck can't be hiding the losses."""
    games = [record_by(bot("easy"), rules, secret) for secret in seeded_secrets(40)]
    seats = [review_of(record).seats[0] for record in games]
    luck = Estimate.of(seat.luck for seat in seats)
    assert abs(luck.mean) < 3 * luck.standard_error
    assert Estimate.of(seat.lost for seat in seats).mean > 3 * luck.standard_error


@pytest.mark.parametrize("moves", [0, 1, -1])
def test_an_unfinished_game_has_no_review(moves):
    record = record_by(bot("easy"), CLASSIC, SECRET)
    with pytest.raises(Unfinished):
        review_of(record | {"moves": record["moves"][:moves]})


def test_a_box_taken_back_is_left_out():
    slipped = []

    def slip_once(game):
        if game.turn.dice and not slipped:
            slipped.append(Score(0, "yatzy"))
            return slipped[0]
        if game.last_score and len(slipped) == 1:
            slipped.append(TakeBack(0))
            return slipped[1]
        return bot("hard")(game)

    record = record_by(slip_once, CLASSIC, SECRET)
    assert [move["type"] for move in record["moves"][1:3]] == ["score", "take_back"]
    assert review_of(record).seats[0].lost == 0


def test_an_extra_roll_is_neither_luck_nor_loss():
    def greedy(game):
        if not game.turn.rolls_left and not game.turn.extra_roll:
            return ExtraRoll(0)
        return bot("hard")(game)

    [seat] = review_of(record_by(greedy, CLASSIC, SECRET)).seats
    grants = [event.verdict for event in seat.events if isinstance(event.step.move, ExtraRoll)]
    assert seat.extra == pytest.approx(sum(verdict.extra for verdict in grants))
    assert seat.extra > 10
    assert seat.lost == 0
    assert not any(verdict.luck for verdict in grants)


@pytest.mark.parametrize(("turns_away", "accuracy"), [(6, 100), (13, None)])
def test_a_stand_in_counts_in_the_sum_but_not_in_the_accuracy(turns_away, accuracy):
    def away_at_first(game):
        if game.mover.sheet.turns_played >= turns_away:
            return bot("hard")(game)
        return bot("easy")(game) if game.turn.timed_out else Timeout(0)

    [seat] = review_of(record_by(away_at_first, CLASSIC, SECRET)).seats
    assert seat.lost > 5
    assert (seat.own_lost, seat.accuracy, seat.mistakes) == (0, accuracy, [])


def test_accuracy_halves_with_each_fifth_given_away():
    [seat] = review_of(record_by(bot("easy"), CLASSIC, SECRET)).seats
    assert seat.accuracy == pytest.approx(100 * 2 ** (-5 * seat.lost / 254.5877), abs=0.01)
    assert seat.accuracy < 80


@every_sheet
def test_perfect_play_gets_the_dice_of_that_seat_and_salt(rules):
    record = record_by(bot("hard", "hard"), rules, SECRET, 2, salt="pepper")
    totals = [seat["total"] for seat in record["seats"]]
    assert [perfect_score(rules, SECRET, "pepper", seat) for seat in (0, 1)] == totals
    assert totals[0] != totals[1]


@pytest.mark.parametrize("rules", [CLASSIC, MAXI], ids=lambda rules: rules.key)
def test_sharing_the_work_of_a_turn_changes_no_advice(rules):
    random, adviser = Random(1), Adviser(table_for(rules))
    record = record_by(anything_goes(random), rules, b"", seats=2, source=often_alike(random))
    for step in steps(record):
        position = step.before.position
        alone = advise(position)
        assert adviser.advise(position) == alone
        assert adviser.best(position) == alone.best.choice
