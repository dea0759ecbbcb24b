"""The advice API, the calculator and Teach me, given an opponent."""

from itertools import product
from random import Random

import pytest

from coach.selectors import last_decision, rivals_then
from coach.wording.winning import chances_apart, need_in_words
from games.services import play
from games.services.play import apply_move
from tests.coach.test_teach_me import line, teach
from tests.reviews.records import bot
from tests.support.people import HTMX
from tests.support.tables import all_but, arrange, stored
from yatzy.moves import ExtraRoll, Score
from yatzy.rules import CLASSIC, SCANDINAVIAN
from yatzy.sheet import Sheet
from yatzy.teaching.stakes import need_of
from yatzy.winning import Rival, rivals_in

pytestmark = pytest.mark.django_db


def written(filled):
    return ",".join(f"{key}:{points}" for key, points in filled.items())


def full(total):
    return all_but(CLASSIC) | {"chance": total}


LAST_THROW = {
    "rules": "classic",
    "dice": "55444",
    "rolls_left": 1,
    "sheet": written(all_but(CLASSIC, "chance")),
}


def advice(client, **fields):
    return client.get("/api/v1/advice/", LAST_THROW | fields)


@pytest.mark.parametrize("rival", [{"opponent": written(full(24))}, {"to_beat": 24}])
def test_the_last_throw_against_a_finished_sheet_is_exact(client, rival):
    moves = advice(client, **rival).json()["moves"]
    for move in moves:
        kept = move.get("keep", [5, 5, 4, 4, 4])
        totals = [sum(kept) + sum(dice) for dice in product(range(1, 7), repeat=5 - len(kept))]
        wins = sum((total > 24) + (total == 24) / 2 for total in totals)
        assert move.pop("win") == pytest.approx(wins / len(totals), abs=1e-9)
    assert moves == advice(client).json()["moves"]


def test_an_empty_opponent_is_one_who_has_yet_to_start(client):
    moves = advice(client, sheet="", opponent="").json()["moves"]
    assert 0.3 < moves[0]["win"] < 0.7


@pytest.mark.parametrize(
    ("fields", "more"),
    [
        ({"opponent": "sixes:30,yatzy:50"}, {"opponent_extra_yatzys": 1}),
        ({"rules": "maxi", "dice": "554441", "opponent": "ones:3"}, {"opponent_saved": 2}),
    ],
)
def test_an_opponents_extras_lower_the_chance(client, fields, more):
    without, with_more = (
        advice(client, sheet="", **fields, **extras).json()["moves"][0]["win"]
        for extras in ({}, more)
    )
    assert with_more < without


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"opponent": "twos:7"}, "The opponent’s sheet: No dice score 7 in Twos"),
        ({"opponent": "tower:0"}, "has no box called"),
        ({"opponent": "x"}, "Write a filled box"),
        ({"opponent": "ones:3", "opponent_saved": 1}, "At most 0 throws"),
        ({"opponent": "", "opponent_extra_yatzys": 1}, "only after a Yatzy"),
        ({"opponent": "", "opponent_saved": -1}, "small whole number"),
        ({"opponent_saved": 1}, "Give the opponent’s sheet too"),
        ({"opponent": "", "to_beat": 200}, "not both"),
        ({"to_beat": 10_000}, "at most 9999"),
        ({"rules": "forced-classic", "sheet": "", "opponent": "twos:4"}, "filled in order"),
    ],
)
def test_an_opponent_who_cannot_be_is_refused_in_words(client, fields, words):
    for response in advice(client, **fields), client.get("/calculator/", LAST_THROW | fields):
        said = response.text if response.context else response.json()["error"]
        assert (response.status_code, words in said) == (400, True)


@pytest.mark.parametrize(
    ("against", "address"),
    [("nobody", ""), ("score", "&to_beat=0"), ("sheet", "&opponent=ones:3")],
)
def test_the_calculator_reads_only_the_chosen_kind_of_opponent(client, against, address):
    form = f"dice=11666&ones=&to_beat=0&opponent_ones=3&opponent_twos=&against={against}"
    short = f"/calculator/?rules=classic&dice=11666&rolls_left=2{address}"
    assert client.get(f"/calculator/?{form}").url == f"{short}#answer"
    assert client.get(f"/calculator/?{form}", headers=HTMX)["HX-Replace-Url"] == short
    page = client.get(short).text
    assert f'value="{against}" checked' in page
    assert ("move-win" in page) == bool(address)


def test_the_calculator_says_when_winning_calls_for_another_move(client):
    page = client.get("/calculator/", LAST_THROW | {"to_beat": 24}).text
    assert "You need 25. <b>Keep 5-5</b>: 13% to win, against 0% for the best average." in page


def test_an_opponent_goes_along_to_another_sheet(client):
    query = "dice=11666&opponent=ones:3,small_straight:30&to=scandinavian"
    page = client.get(f"/calculator/?{query}", follow=True)
    assert page.redirect_chain[0][0].endswith("rolls_left=2&opponent=ones:3")
    assert "this sheet: Small straight." in page.text


@pytest.fixture
def behind(ada):
    """One throw is left for Chance, which shows 22 against 24."""
    game = ada.start("bots")
    teach(ada, game)
    sheets = {0: all_but(CLASSIC, "chance"), 1: full(24)}
    return arrange(game, sheets=sheets, dice=(5, 5, 4, 4, 4), rolls_left=1)


def test_teach_me_marks_and_names_the_move_that_winning_calls_for(ada, behind):
    page = ada.page(behind)
    assert line(page).startswith("You need 25. Keep 5-5: 13% to win, against 0% for the best")
    assert page.text.count("is-marked") == 2
    assert "Wins 13%" in page.text
    assert "&amp;opponent=" in page.text


@pytest.mark.parametrize(
    ("keep", "remark"), [([0, 1], None), ([0, 1, 2, 3], "The chance to win fell from 13% to 8%.")]
)
def test_teach_me_judges_the_last_move_by_winning_too(ada, behind, keep, remark):
    behind.moves.create(
        number=behind.version,
        entry={"type": "roll", "seat": 0, "keep": [], "dice": [5, 5, 4, 4, 4]},
    )
    ada.post(behind, "roll", keep=keep)
    page = ada.page(behind)
    assert line(page).startswith(remark) if remark else "<em>" not in page.text


@pytest.mark.parametrize("rules", ["classic", "maxi"])
def test_a_move_is_judged_against_the_rivals_as_they_then_stood(ada, rules):
    game, random, then = ada.start("local", rules, players=3), Random(1), {}
    with play.locked(game.pk) as game:
        while game.state.mover.sheet.turns_played < 4:
            state = game.state
            is_spent = not (state.turn.rolls_left or state.turn.extra_roll)
            move = bot("easy", "medium", "medium")(state)
            if state.turn.dice and random.random() < 0.3:
                move = Score(state.turn.seat, state.position.fills()[0].box)
            apply_move(game, ExtraRoll(move.seat) if is_spent and random.random() < 0.3 else move)
            then[move.seat] = rivals_in(state), state.mover.saved_throws
            for seat, stood in then.items():
                if last := last_decision(game, seat):
                    assert (rivals_then(game, seat, last), last.saved) == stood
    assert stored(game).state.mover.sheet.turns_played == 4


@pytest.mark.parametrize(
    ("open_boxes", "rival", "words"),
    [
        (["chance"], 22, "You need 23."),
        (["chance"], 30, "You need 30 to draw."),
        (["ones", "large_straight"], 22, "You need 23, and can’t win without Large straight."),
        (["chance", "large_straight"], 22, "You need 23."),
        (["ones", "twos"], Rival(Sheet.of(CLASSIC, {})), "Play to win!"),
        (
            ["ones", "large_straight"],
            Rival(Sheet.of(CLASSIC, all_but(CLASSIC, "chance") | {"sixes": 18})),
            "You need at least 24, and can’t win without Large straight.",
        ),
    ],
)
def test_what_is_needed(open_boxes, rival, words):
    assert need_in_words(Sheet.of(CLASSIC, all_but(CLASSIC, *open_boxes)), [rival]) == words


@pytest.mark.parametrize("rules", [CLASSIC, SCANDINAVIAN])
def test_no_dice_win_without_the_box_that_is_called_vital(rules):
    random, named = Random(rules.key), 0
    throws = [dice for dice in product(range(1, 7), repeat=5) if list(dice) == sorted(dice)]

    def fills(sheet):
        return {sheet.fill(key, dice) for dice in throws for key in sheet.options(dice)}

    for _ in range(12):
        sheet = Sheet.of(rules, {})
        for box in random.sample(rules.boxes, len(rules.boxes) - 2):
            sheet = Sheet.of(rules, sheet.filled | {box.key: max(map(box.score, throws[::9]))})
        ends = {end for half in fills(sheet) for end in fills(half)}
        for target in range(sheet.total, sheet.total + 120, 5):
            if box := need_of(sheet, [target]).box:
                named += 1
                assert all(end.total < target for end in ends if not end[box.key])
    assert named


@pytest.mark.parametrize(
    ("chances", "shown"),
    [
        ((0.41, 0.45), ("41%", "45%")),
        ((0.411, 0.414), ("41.1%", "41.4%")),
        ((0.0001, 0.004), ("0.01%", "0.40%")),
        ((0, 0.004), ("0%", "under 1%")),
        ((1e-12, 0.004), ("under 1%", "under 1%")),
    ],
)
def test_close_chances_are_told_apart(chances, shown):
    assert chances_apart(*chances) == shown
