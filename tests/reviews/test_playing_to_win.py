"""Choices judged by the chance to win, in a review and in all that follows from one."""

from html import unescape
from itertools import count
from random import Random

import pytest

from games.models import Mode
from games.records import record_of
from games.services import creation, play
from games.services.play import apply_move
from puzzles.deck import deck_of
from reviews.models import ReviewedSeat, StoredReview
from reviews.selectors import progress_of
from tests.reviews.games import api_url, finished, page_url, review_for
from tests.reviews.records import anything_goes, bot, often_alike, record_by
from tests.support.tables import all_but
from yatzy.dice import dice_from
from yatzy.game import ForfeitReason, Game, Seat, Turn
from yatzy.moves import Roll, Score, move_for
from yatzy.moves import play as after
from yatzy.position import Fill, Keep
from yatzy.review import review_of, storing
from yatzy.review.gambles import is_gamble
from yatzy.rules import CLASSIC, MAXI
from yatzy.sheet import Sheet
from yatzy.solver import advise

OPENING = all_but(CLASSIC, "chance")
SECRET = bytes(range(32))


def last_turns(person, theirs, mine, choose):
    """A real game of Chance alone. The bot scores `theirs`, and the person then throws `mine`."""

    def first_throw(secret, seat):
        game = Game(CLASSIC, (Seat(Sheet.of(CLASSIC, OPENING)),) * 2, Turn(seat, 3))
        return after(game, Roll(seat), dice_from(secret)).turn.dice

    secret = next(
        secret
        for secret in (number.to_bytes(32) for number in count())
        if tuple(sorted(first_throw(secret, 1))) == mine and sum(first_throw(secret, 0)) == theirs
    )
    game = creation.create_game(
        rules=CLASSIC,
        mode=Mode.BOTS,
        seats=[*creation.bots(1, "easy"), creation.person(person.player)],
        secret=secret.hex(),
        opening=OPENING,
    )
    game.state = Game.start(game.setup, [True, False])
    game.save()
    with play.locked(game.pk) as game:
        for move in (Roll(0), Score(0, "chance"), Roll(1)):
            apply_move(game, move)
        apply_move(game, move_for(game.state, choose))
        if not game.is_over:
            apply_move(game, Score(1, "chance"))
    return game


def text_of(response):
    assert response.status_code == 200
    return unescape(response.text)


@pytest.fixture
def sure_win(ada):
    """20 beats 19. Throwing on would average more, and could lose."""
    return last_turns(ada, 19, (2, 3, 4, 5, 6), Fill("chance"))


@pytest.fixture
def sure_win_thrown(ada):
    """22 beats 21, but the best mean throws the 4s again."""
    return last_turns(ada, 21, (4, 4, 4, 5, 5), Keep((5, 5)))


def test_giving_up_points_to_win_is_praised_and_counts_against_nothing(ada, sure_win):
    seat = ada.client.get(api_url(sure_win)).json()["seats"][1]
    # Three dice that are thrown twice average 4.25 each, where these show 9.
    assert seat["lost"] == pytest.approx(3 * 4.25 - 9, abs=1e-4)
    assert seat["start"] + seat["luck"] - seat["lost"] == pytest.approx(20)
    assert (seat["accuracy"], seat["turns"][0]["win"]) == (100, 1)
    assert ReviewedSeat.objects.get().habits == {}
    assert deck_of(ada.player).due == []

    page = text_of(ada.client.get(page_url(sure_win), {"move": 2}))
    assert page.index("Who was winning") < page.index("Points lost")
    assert "Well judged! It gave up 3.8 points, and raised the chance to win from" in page
    assert "3.8 bought a better chance" in page
    assert "Find a better move" not in page


def test_keeping_the_points_and_throwing_the_game_away_is_a_mistake(ada, sure_win_thrown):
    mistake = review_for(sure_win_thrown).seats[1].mistakes[0]
    assert (mistake.number, mistake.loss, mistake.better) == (2, 0, Fill("chance"))
    habits = ReviewedSeat.objects.get().habits
    assert 2 not in [move for cases in habits.values() for move, _ in cases]

    page = text_of(ada.client.get(page_url(sure_win_thrown), {"move": 2}))
    assert "The chance to win fell from 100% to" in page
    assert "<b>Score 22 in Chance</b>: 100% to win, against" in page
    frame = text_of(ada.client.get(page_url(sure_win_thrown, "frame/?move=2")))
    assert ("Missed a chance" in frame, "Score 22" in frame) == (True, False)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("", "It is 0 against 21 (finished)."),
        ("box=chance", "That’s it!"),
        ("show=1", "Score 22 in Chance</b>: 100% to win"),
        ("roll=1", "Not that one."),
        ("box=ones", "That can’t be played."),
    ],
)
def test_such_a_mistake_is_tried_again_for_the_win(ada, sure_win_thrown, answer, words):
    assert words in unescape(ada.client.get(page_url(sure_win_thrown, f"try/2/?{answer}")).text)


def test_the_throw_and_the_choice_that_swung_it_most_are_named(ada):
    game = finished(ada, levels=("easy", "hard", "hard"), seed=3)
    review, race = review_for(game), ada.client.get(page_url(game)).context["race"]
    throw, choice = race.turning_points[:2]
    throws = [event for event in review.events if event.verdict.throw]
    biggest = max(throws, key=lambda event: abs(event.verdict.throw[1] - event.verdict.throw[0]))
    assert review.decisions[int(throw.move) - 1].event.step.before == biggest.step.after
    assert throw.after == f"{biggest.verdict.throw[1]:.0%}"
    costs = [d.event.verdict.stakes.most - d.event.verdict.stakes.chosen for d in review.decisions]
    assert int(choice.move) == costs.index(max(costs)) + 1
    assert race.chart.count("<tr>") == 1 + 1 + 3 * 13


def test_a_game_alone_has_no_chance_to_win(ada):
    game = finished(ada)
    [seat] = ada.client.get(api_url(game)).json()["seats"]
    assert [turn["win"] for turn in seat["turns"]] == [None] * 13
    assert "hance to win" not in ada.client.get(page_url(game)).text


@pytest.mark.parametrize(("rules", "seats"), [(CLASSIC, 2), (CLASSIC, 4), (MAXI, 2)])
def test_in_any_game_the_chances_add_up_end_in_the_result_and_are_stored_whole(rules, seats):
    random = Random(seats)
    record = record_by(anything_goes(random), rules, SECRET, seats, source=often_alike(random))
    review = review_of(record)
    tables = [review.chances, *(e.verdict.chances for e in review.events if e.verdict.chances)]
    assert [sum(table) for table in tables] == pytest.approx([1] * (1 + seats * len(rules.boxes)))
    assert [chance > 0 for chance in tables[-1]] == [
        place == 1 for place in review.events[-1].step.after.places
    ]
    assert not any(event.verdict.gamble for event in review.events if event.by_stand_in)
    loaded = storing.load(storing.dump(review), record)
    assert [event.verdict for event in loaded.events] == [event.verdict for event in review.events]


def test_points_given_up_in_a_decided_game_are_still_mistakes():
    def wasteful(game):
        if game.turn.seat or not game.turn.dice:
            return bot("hard", "hard")(game)
        return move_for(game, advise(game.position).moves[-1].choice)

    review = review_of(record_by(wasteful, CLASSIC, SECRET, 2))
    decided = [
        decision
        for decision in review.seats[0].decisions
        if decision.event.verdict.stakes.most in (0, 1) and decision.loss >= 0.5
    ]
    assert decided
    assert all(decision.event.is_slip for decision in decided)


def rival(total, **fields):
    return Seat(Sheet.of(CLASSIC, all_but(CLASSIC) | {"full_house": total}), **fields)


@pytest.mark.parametrize(
    ("rivals", "expected"),
    [
        ([rival(29)], True),
        ([rival(27)], False),
        ([rival(31)], False),
        ([rival(29), rival(40)], False),
        ([rival(29, forfeit=ForfeitReason.RESIGNED)], False),
        ([rival(29), rival(40, forfeit=ForfeitReason.RESIGNED)], True),
        ([], False),
    ],
)
def test_throwing_on_from_28_of_30_is_a_gamble_only_if_it_wins_more_often(rivals, expected):
    game = Game(CLASSIC, (Seat(Sheet.of(CLASSIC, OPENING)), *rivals), Turn(0, 2, (6, 6, 6, 5, 5)))
    assert is_gamble(game, Keep((6, 6, 6)), advise(game.position), []) is expected


@pytest.mark.parametrize("opened", ["review", "deck"])
def test_a_review_of_the_last_release_is_brought_up_to_date_when_opened(ada, sure_win, opened):
    facts = storing.dump(review_for(sure_win))
    old = {"start": facts["start"], "verdicts": [[*row[:5], False] for row in facts["verdicts"]]}
    StoredReview.objects.update(format=2, facts=old)
    ReviewedSeat.objects.update(accuracy=57, habits={"stopping_early": [[2, 3.75]]})
    assert storing.load(old, record_of(sure_win)).seats[1].accuracy < 100
    [mistake] = deck_of(ada.player).due

    response = ada.client.get(mistake.url if opened == "deck" else page_url(sure_win), follow=True)
    assert ("Who was winning" in text_of(response)) == (opened == "review")
    assert StoredReview.objects.get().format == storing.FORMAT
    assert progress_of(ada.player, is_own=True).mistakes == {}
    assert deck_of(ada.player).due == []
