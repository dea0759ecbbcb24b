import re
from functools import partial
from html import escape

import pytest
from django.test import Client
from django.utils.html import strip_tags
from openskill.models import PlackettLuce

from coach.wording import name_choice, reason_for
from puzzles.models import FirstTry, Puzzle, Puzzler
from reviews.presenters.wording import HABIT_WORDS
from tests.bad_input.test_routes import everything_stored
from tests.puzzles.support import answer, fields_for, query_for, stocked
from tests.support.people import Person
from tests.support.races import at_once
from yatzy.rules import MAXI, RULES
from yatzy.solver import advise


def without_tokens(response):
    return re.sub(r'name="(csrfmiddlewaretoken|once)" value="[^"]*"', "", response.text)


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_a_guest_gets_the_reason_and_the_cost(ada, rules):
    missed, solved, *_ = stocked(rules, games=8 if rules.forced else 3)
    page = strip_tags(answer(ada, missed, missed.tempting).text)
    cost = advise(missed.position).loss(missed.tempting)
    chosen = name_choice(missed.position, missed.tempting)
    assert f"You chose {chosen}: {cost:.1f} points short" in page
    assert f"Best {escape(reason_for(missed.position, missed.best))}" in page
    response = answer(ada, solved, solved.best)
    assert "That’s it!" in response.text
    following = ada.client.get(response.context["next_url"], follow=True)
    assert following.context["board"]["rules_name"] == rules.name
    assert following.request["PATH_INFO"] not in (p.get_absolute_url() for p in (missed, solved))


def test_browsing_stores_nothing(db):
    stocked()
    before, client = everything_stored(), Client()
    assert "Solve a puzzle" in client.get("/puzzles/").text
    assert "Find the best move." in client.get("/puzzles/next/", follow=True).text
    assert client.get("/puzzles/mine/").url == "/puzzles/"
    assert everything_stored() == before


def test_nothing_that_is_sent_before_the_try_depends_on_the_answer(ada, monkeypatch):
    def sent(url):
        queries = ("", "?show=1", "?theme=bonus", f"?{query_for(puzzle.position, puzzle.best)}")
        pages = [ada.client.get(url + query) for query in queries]
        return [*map(without_tokens, pages), without_tokens(ada.client.post(url, {"box": "?"}))]

    for puzzle in stocked():
        url = puzzle.get_absolute_url()
        pages = sent(url)
        assert pages[0] == pages[1] == pages[3]
        named = [[h for h, (name, _) in HABIT_WORDS.items() if str(name) in page] for page in pages]
        # Practice repeats the theme of its address, whatever the puzzle's is.
        assert named == [[], [], ["bonus"], [], []]
        assert not any(" checked" in page or "/calculator/" in page for page in pages)
        # With another theme and rating, and no solver at all, it is the same to the byte.
        Puzzle.objects.filter(pk=puzzle.pk).update(theme="unknown", mu=0)
        with monkeypatch.context() as patch:
            patch.setattr("yatzy.solver.shelf._shelf", None)
            assert sent(url) == pages


def test_the_address_of_a_verdict_shows_a_friend_only_the_puzzle(ada, bo):
    puzzle = stocked()[0]
    [(address, _)] = answer(ada, puzzle, puzzle.best).redirect_chain
    assert "Find the best move." in bo.client.get(address).text


def test_only_the_first_try_is_rated_and_as_openskill_rates_it(ada):
    puzzle = stocked()[0]
    model = PlackettLuce(beta=120, tau=8)
    teams = [[model.rating(1500, 150)], [model.rating(puzzle.mu, 150)]]
    [loser], [winner] = model.rate(teams, ranks=[2, 1])
    assert f"−{1500 - round(loser.mu)}<" in answer(ada, puzzle, puzzle.tempting).text
    again = answer(ada, puzzle, puzzle.best).text
    assert "That’s it!" in again
    assert "Only your first try counts." in again
    puzzle.refresh_from_db()
    puzzler = Puzzler.objects.get()
    assert (puzzler.tried, puzzler.solved) == (1, 0)
    assert (puzzler.mu, puzzle.mu) == pytest.approx((loser.mu, winner.mu))


def test_being_shown_is_a_miss(ada):
    puzzle = stocked()[0]
    page = ada.client.post(puzzle.get_absolute_url(), {"show": 1}, follow=True)
    assert "Here is the best move." in page.text
    assert Puzzler.objects.get().mu < 1500


def test_answers_sent_twice_at_once_count_once_each(transactional_db):
    first, second, *_ = stocked()
    ada, bo = Person("Ada"), Person("Bo")

    def sending(person, puzzle):
        tab = Client()
        tab.force_login(person.user)
        return partial(
            tab.post, puzzle.get_absolute_url(), fields_for(puzzle.position, puzzle.best)
        )

    sends = [(ada, first), (ada, first), (ada, second), (bo, first), (bo, first)]
    assert {sent.status_code for sent in at_once(*(sending(*send) for send in sends))} == {302}
    assert sorted(Puzzler.objects.values_list("solved", "best_run")) == [(1, 1), (2, 2)]
    assert FirstTry.objects.filter(puzzle=first).values("puzzle_mu").distinct().count() == 2


@pytest.mark.parametrize(
    "fields", [{}, {"box": "\0"}, {"roll": 1, "keep": range(5)}, {"roll": 1, "keep": ["²", 9]}]
)
def test_an_impossible_move_is_no_try(db, fields):
    url, before = stocked()[0].get_absolute_url(), everything_stored()
    response = Client().post(url, fields)
    assert (response.status_code, "That can’t be played." in response.text) == (400, True)
    assert everything_stored() == before


@pytest.mark.parametrize(
    ("path", "status"), [("next/?rules=x", 400), ("next/?theme=x", 400), ("gone/", 404)]
)
def test_a_wrong_address_is_refused(ada, path, status):
    assert ada.client.get(f"/puzzles/{path}").status_code == status


def test_the_next_one_suits_the_player(ada):
    ids = [puzzle.pk for puzzle in stocked(games=10)]
    easy, hard = ids[::2], ids[1::2]
    Puzzle.objects.filter(pk__in=easy).update(mu=500)
    Puzzle.objects.filter(pk__in=hard).update(mu=2500)
    for mu, fitting in ((600, easy), (2600, hard)):
        Puzzler.objects.update_or_create(player=ada.player, defaults={"mu": mu})
        assert all(ada.client.get("/puzzles/next/").url.split("/")[2] in fitting for _ in range(5))


def test_the_next_one_has_another_trap_while_there_is_one(ada):
    last, other, *rest = stocked(games=3)
    Puzzle.objects.update(theme="bonus")
    Puzzle.objects.filter(pk=other.pk).update(theme="wrong_box")
    url = f"/puzzles/next/?after={last.pk}"
    assert {ada.client.get(url).url for _ in range(5)} == {other.get_absolute_url()}
    answer(ada, other, other.best)
    assert ada.client.get(url).url in [puzzle.get_absolute_url() for puzzle in rest]


def test_practice_keeps_to_its_theme_is_not_rated_and_never_runs_out(ada):
    stock = {puzzle.pk: puzzle for puzzle in stocked(games=4) + stocked(MAXI)}
    wanted = {pk for pk, puzzle in stock.items() if puzzle.theme == "keeping_too_many"}
    url, seen = "/puzzles/next/?theme=keeping_too_many", []
    for _ in range(len(wanted) + 1):
        address = ada.client.get(url).url
        puzzle = stock[address.split("/")[2]]
        seen.append(puzzle.pk)
        page = answer(ada, puzzle, puzzle.best, "?" + address.partition("?")[2])
        assert "Practice is not rated." in page.text
        url = page.context["next_url"]
    assert set(seen[:-1]) == set(seen) == wanted
    assert (Puzzler.objects.get().mu, Puzzler.objects.get().solved) == (1500, len(wanted))


def test_a_site_without_puzzles_says_so(ada):
    assert "Look again in a minute." in ada.client.get("/puzzles/next/", follow=True).text
