import random
import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from coach.models import TaughtSeat
from coach.selectors import last_decision
from coach.table import addition
from coach.wording import name_choice
from games.models import Game, Mode
from games.services import play
from games.services.creation import create_game, person
from games.services.play import apply_move
from tests.support.races import at_once
from tests.support.tables import arrange, play_out, stored
from yatzy.house import with_house
from yatzy.moves import ExtraRoll, TakeBack, move_for
from yatzy.position import Fill, Keep
from yatzy.rules import CLASSIC, RULES
from yatzy.setup import setup_for
from yatzy.solver import advise, use_tables_in
from yatzy.solver.builder.solve import solve
from yatzy.solver.storage import table_path, write_table


def teach(person, game, on=1, **fields):
    return person.post(game, "teach", htmx=True, on=on, **{"confirm": 1} | fields)


def line(response):
    html = re.search(r'<p id="line".*?</p>', response.text, re.DOTALL)[0]
    return " ".join(unescape(strip_tags(html)).split())


def assisted(person, game):
    return [seat["assisted"] for seat in person.record(game)["seats"]]


def throw(person, game):
    person.post(game, "roll")
    return stored(game).state.position


def worst(position, kind):
    advice = advise(position)
    choice = [move.choice for move in advice.moves if isinstance(move.choice, kind)][-1]
    return choice, f"{advice.loss(choice):.1f} points"


def test_the_first_use_is_asked_about_and_marks_the_seat_for_good(ada):
    game = ada.start("bots")
    version = game.version
    assert 'popovertarget="teach-question"><bdi>Teach me' in ada.page(game).text
    assert "won’t count for the leaderboards" in line(teach(ada, game, confirm=""))
    assert (stored(game).version, assisted(ada, game)) == (version, [False, False])

    assert 'aria-checked="true"' in teach(ada, game).text
    teach(ada, game)
    assert stored(game).version == version + 1

    assert 'aria-checked="false"' in teach(ada, game, on=0).text
    assert (stored(game).version, assisted(ada, game)) == (version + 2, [True, False])
    assert 'aria-checked="true"' in teach(ada, game, confirm="").text


def test_turning_it_off_unused_marks_nothing(ada):
    game = ada.start()
    teach(ada, game, on=0)
    assert (stored(game).version, assisted(ada, game)) == (game.version, [False])


@pytest.mark.parametrize("mode", Mode.values)
def test_where_it_is_offered(ada, mode):
    game = ada.start()
    Game.objects.update(mode=mode, setup=setup_for(mode, CLASSIC))
    is_offered = mode not in ("online", "quick", "daily", "event")
    assert (addition(stored(game), (0,)) is not None) == is_offered
    assert teach(ada, game).status_code == (200 if is_offered else 400)
    assert assisted(ada, game) == [is_offered]


def test_on_changed_rules_its_advice_comes_once_they_are_solved(ada, tmp_path, request):
    rules = with_house(RULES["forced-classic"], "bonus:0,extra_yatzy:0")
    game = create_game(rules=rules, mode="solo", seats=[person(ada.player)])
    arrange(game, dice=(1, 1, 4, 2, 3))
    assert 'id="teach"' in ada.page(game).text
    waiting = teach(ada, game)
    assert (waiting.status_code, assisted(ada, game)) == (200, [True])
    assert "Why?" not in line(waiting)

    write_table(solve(rules), table_path(tmp_path, rules))
    request.addfinalizer(lambda: use_tables_in(None))
    use_tables_in(tmp_path)
    taught = ada.page(game)
    assert line(taught).startswith("Keep 1-1:")
    assert "bonus" not in line(taught)
    assert "/calculator/?rules=forced-classic&amp;house=bonus:0" in taught.text


@pytest.mark.parametrize("key", ["classic", "maxi"])
def test_a_game_from_an_opening_is_taught_from_its_first_turn(ada, key):
    opening = {"ones": 3, "sixes": 24, "chance": 22}
    game = create_game(rules=RULES[key], mode="solo", seats=[person(ada.player)], opening=opening)
    assert "<em>" not in teach(ada, game).text
    position = throw(ada, game)
    assert position.sheet.filled == opening
    best = name_choice(position, advise(position).best.choice)
    assert best in line(ada.page(game))
    assert "sheet=ones:3,sixes:24,chance:22" in ada.page(game).text

    choice, points = worst(position, Fill)
    answer = ada.post(game, "score", htmx=True, box=choice.box, confirm=1)
    assert f"gave away {points}. My move: {best}." in line(answer)


def test_refusals_change_nothing(ada, bo):
    game = ada.start()
    assert teach(bo, game).status_code == 403
    assert teach(ada, game, on="yes\0").status_code == 400
    assert ada.client.get(f"/games/{game.pk}/teach/").status_code == 405
    play_out(game)
    assert teach(ada, game).status_code == 400
    assert assisted(ada, game) == [False]
    assert not TaughtSeat.objects.exists()


def test_two_taps_at_once_are_one_change(transactional_db, ada):
    game = ada.start()
    answers = at_once(*[lambda: teach(ada, game, version=0)] * 2)
    assert [answer.status_code for answer in answers] == [200, 200]
    assert stored(game).version == game.version + 1


def test_a_game_that_never_used_it_costs_no_query(ada, django_assert_num_queries):
    game = arrange(ada.start(), dice=(1, 2, 3, 4, 6))
    assert game.seating
    with django_assert_num_queries(0):
        shown = addition(game, (0,))
    assert (shown.line, shown.marked_dice) == (None, ())


def test_hops_marks_the_dice_or_the_box_for_the_player_alone(ada, bo):
    game = arrange(ada.start(), dice=(5, 2, 5, 3, 4), sheets={0: {"small_straight": 30}})
    page = teach(ada, game)
    advice = "Keep 2-3-4-5: 56% for the Large straight."
    assert line(page) == f"{advice} Let go of the unmarked dice. Why?"
    assert re.findall(r'slot is-marked"[^>]*><input[^>]*id="die-(\d)', page.text) == list("0134")
    assert len(re.findall(r"<b>−[\d.]+</b></li>", page.text)) == 3
    assert "Large straight." not in bo.page(game).text
    assert "Teach me" not in bo.page(game).text

    assert addition(arrange(game, dice=(1, 2, 3, 4, 5)), (0,)).marked_box == "large_straight"
    assert "is-marked" not in teach(ada, game, on=0).text


@pytest.mark.parametrize(
    ("rules", "dice", "spoken"),
    [
        ("forced-classic", (4, 4, 4, 2, 3), "1s. Let go of 4, 4, 4."),
        ("forced-classic", (1, 1, 4, 2, 3), "toward the bonus. Let go of 4."),
        ("forced-classic", (1, 1, 1, 1, 3), "toward the bonus."),
        ("classic", (1, 2, 3, 4, 5), "make it."),
    ],
)
def test_hops_says_which_kept_dice_to_let_go(ada, rules, dice, spoken):
    game = arrange(ada.start(rules=rules), dice=dice, kept=(0, 1, 2), rolls_left=1)
    teach(ada, game)
    assert addition(stored(game), (0,)).spoken.endswith(spoken)


def test_a_joker_is_still_explained(ada):
    game = arrange(ada.start(), dice=(4,) * 5, rolls_left=0, sheets={0: {"yatzy": 50}})
    page = teach(ada, game)
    assert line(page).startswith("A joker! It must go in Fours")
    assert "100 extra" in line(page)


def test_a_worse_keep_is_remarked_on_beside_the_next_advice(ada):
    game = ada.start()
    teach(ada, game)
    position = throw(ada, game)
    choice, points = worst(position, Keep)
    answer = ada.post(game, "roll", htmx=True, keep=choice.positions(position.dice))
    assert re.search(rf"That cost {points}\. (Keep|Score|Throw|Cross)", line(answer))


def test_a_worse_box_is_remarked_on_until_the_next_throw_and_spoken_once(ada):
    game = ada.start("bots")
    teach(ada, game)
    choice, points = worst(throw(ada, game), Fill)
    answer = ada.post(game, "score", htmx=True, box=choice.box, confirm=1)
    assert f"gave away {points}. My move: " in line(answer)
    assert points in addition(stored(game), (0,)).spoken

    for until in (lambda state: state.turn.dice, lambda state: state.turn.seat == 0):
        play_out(game, until=until)
        assert line(ada.page(game)) == line(answer)
        assert addition(stored(game), (0,)).spoken == ""
    throw(ada, game)
    assert "gave away" not in line(ada.page(game))


def test_the_best_moves_draw_no_remark(ada):
    game = ada.start()
    teach(ada, game)
    for _ in range(12):
        state = stored(game).state
        play_out(game, "hard", until=state.__ne__)
        assert "<em>" not in ada.page(game).text


def test_around_one_device_each_player_has_a_switch(ada):
    game = ada.start("local", name_1="<i>Ada", name_2="Bo")
    assert "Teach &lt;i&gt;Ada" in teach(ada, game).text
    choice, points = worst(throw(ada, game), Fill)
    answer = ada.post(game, "score", htmx=True, box=choice.box, confirm=1)
    assert f"Good try, <i>Ada. Your box gave away {points}" in line(answer)
    assert 'popovertarget="teach-question"><bdi>Teach Bo' in answer.text
    throw(ada, game)
    assert "Why?" not in ada.page(game).text
    assert assisted(ada, game) == [True, False]


@pytest.mark.parametrize("rules", RULES)
def test_the_last_decision_is_found_again_whatever_came_between(ada, rules):
    chooser = random.Random(rules)
    with play.locked(ada.start("local", rules).pk) as game:
        while game.state.mover.sheet.turns_played < 8:
            state, odd = game.state, chooser.random() < 0.4
            seat, position = state.turn.seat, state.position
            expected = None
            if odd and state.last_score:
                seat = state.last_score.turn.seat
                move = TakeBack(seat)
            elif odd and not position.rolls_left and not position.extra_roll:
                move = ExtraRoll(seat)
            else:
                choice = chooser.choice(position.keeps() + position.fills())
                move = move_for(state, choice)
                expected = (position, choice) if position.dice else None
            apply_move(game, move)
            found = last_decision(game, seat)
            assert (found and (found.position, found.choice)) == expected
