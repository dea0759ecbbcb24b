import statistics
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.models import Mode, Move
from leaderboards.achievements import achievements_of
from leaderboards.figures import Figures, chance_of_as_uneven
from leaderboards.selectors import Career
from pages.presenters.profile import fairness_of
from tests.support.results import count_all, finish, match, really_play, score, seat_at_table
from tests.support.tables import all_but, arrange
from yatzy.rules import CLASSIC, MAXI, RULES, SCANDINAVIAN

pytestmark = pytest.mark.postgres_too


def feats(person):
    return set(Career(person.player).total.feats) - {"finished"}


@given(st.lists(st.integers(5, 1575), min_size=1))
def test_sums_give_the_same_mean_and_median_as_the_games(scores):
    total = Figures()
    for one in scores:
        total.add(Figures.from_json(Figures(scores=Counter([one])).to_json()))
    assert (total.best, total.median) == (max(scores), statistics.median(scores))
    assert total.mean == pytest.approx(statistics.fmean(scores))


def test_a_game_is_read_as_its_record_has_it(ada):
    record = ada.record(really_play(ada))
    total, seat = Career(ada.player).total, record["seats"][0]
    assert +total.boxes == +Counter(seat["sheet"])
    assert total.scores == {seat["total"]: 1}
    rolls = [move for move in record["moves"] if move["type"] == "roll"]
    assert total.faces.total() == sum(5 - len(move["keep"]) for move in rolls)


def test_only_dice_that_the_player_threw_are_counted(ada):
    game = seat_at_table(ada, bot="easy")
    entries = [
        {"seat": 0, "keep": [], "dice": [6, 6, 1, 2, 3]},
        {"seat": 0, "keep": [0, 1], "dice": [6, 6, 6, 1, 1]},
        {"seat": 0, "keep": [], "dice": [4, 4, 4, 4, 4], "by": "bot"},
        {"seat": 1, "keep": [], "dice": [5, 5, 5, 5, 5]},
    ]
    for number, entry in enumerate(entries, 100):
        Move.objects.create(game=game, number=number, entry={"type": "roll"} | entry)
    finish(game, 200, 100)
    assert Career(ada.player).total.faces == {1: 3, 2: 1, 3: 1, 6: 3}


@pytest.mark.parametrize("mode", [Mode.DAILY, Mode.ARCHIVE])
def test_shared_dice_give_a_total_and_nothing_else(ada, mode):
    total = really_play(ada, mode=mode).seating[0].total
    career = Career(ada.player)
    assert career.total.to_json() == {"counts": {"games": 1}, "scores": {str(total): 1}}
    assert career.best("classic") is None
    assert Career(ada.player, mode=mode).best("classic") == total


def test_sheets_around_one_device_are_nobodys_own_unless_asked_for(ada):
    finish(seat_at_table(ada, ada, mode=Mode.LOCAL), 150, 250)
    assert +Career(ada.player).total.counts == {"games": 1}
    assert Career(ada.player).latest_scores("classic", 10) == []
    assert Career(ada.player, mode=Mode.LOCAL).total.scores == {150: 1, 250: 1}


def test_records_against_bots_and_people(members):
    ada, bo, cy = members
    for level, bots_total in [("hard", 250), ("hard", 200), ("easy", 100)]:
        finish(seat_at_table(ada, bot=level), 200, bots_total)
    match(cy, ada), match(ada, bo), match(ada, cy)
    career = Career(ada.player)
    assert career.against_bots() == {"easy": (1, 0, 0), "hard": (0, 1, 1)}
    assert career.against_people() == [(cy.player, (1, 0, 1)), (bo.player, (1, 0, 0))]
    assert (career.total.counts["wins"], career.total.counts["contests"]) == (3, 6)
    assert Career(ada.player, mode=Mode.QUICK).against_bots() == {}


@pytest.mark.parametrize(
    ("rules", "level", "totals", "earned"),
    [
        (CLASSIC, "hard", (299, 295), {"beat_hard"}),
        (CLASSIC, "champion", (299, 295), {"beat_hard"}),
        (CLASSIC, "hard", (300, 300), {"classic_300"}),
        (SCANDINAVIAN, "medium", (300, 297), {"scandinavian_300", "narrow_win"}),
        (MAXI, "easy", (500, 501), {"maxi_500"}),
    ],
)
def test_feats_of_score(ada, rules, level, totals, earned):
    finish(seat_at_table(ada, rules=rules, bot=level), *totals)
    assert feats(ada) == earned


def test_feats_of_the_sheet(ada):
    game = seat_at_table(ada)
    filled = all_but(CLASSIC, "chance", points=11) | {"yatzy": 50}
    throw = {"seat": 0, "type": "roll", "keep": [], "dice": [2] * 5}
    Move.objects.create(game=game, number=100, entry=throw)
    ada.post(arrange(game, sheets={0: filled}, dice=(2,) * 5), "score", box="chance")
    count_all()
    assert feats(ada) == {"bonus", "yatzy", "extra_yatzy", "one_throw", "no_zero", "classic_300"}
    counts = Career(ada.player).total.counts
    assert (counts["yatzys"], counts["bonuses"]) == (2, 1)


def test_beating_a_person_is_a_feat(members):
    match(*members[:2])
    assert [feats(member) for member in members[:2]] == [{"beat_person"}, set()]


def test_milestones_take_many_games(ada):
    def milestones():
        return [
            (m.progress, m.is_earned) for m in achievements_of(Career(ada.player).by_sheet)[-2:]
        ]

    score(ada, 100), score(ada, 100)
    assert milestones() == [(1, False), (2, False)]
    for rules in RULES.values():
        score(ada, 100, rules=rules)
    assert milestones() == [(len(RULES), True), (2 + len(RULES), False)]


@pytest.mark.parametrize(("squares", "chance"), [(0, 1), (11.07, 0.05), (20.515, 0.001)])
def test_the_chance_agrees_with_the_chi_squared_table(squares, chance):
    gap = (squares * 1000 / 2) ** 0.5
    faces = Counter({1: 1000 + gap, 2: 1000 - gap, 3: 1000, 4: 1000, 5: 1000, 6: 1000})
    assert chance_of_as_uneven(faces) == pytest.approx(chance, rel=0.001)


@pytest.mark.parametrize(
    ("others", "sixes", "words"),
    [
        (9, 14, "Too early"),
        (100, 110, "look fair"),
        (100, 145, "A little"),
        (100, 200, "Unusually"),
    ],
)
def test_the_verdict_on_the_dice(others, sixes, words):
    faces = Counter(dict.fromkeys(range(1, 6), others) | {6: sixes})
    assert words in fairness_of(faces).headline
