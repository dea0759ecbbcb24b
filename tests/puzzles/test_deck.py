from datetime import timedelta
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from coach.wording import name_choice
from games.models import Mode, Round
from puzzles.deck import deck_of
from puzzles.models import Card
from tests.daily.support import new_round
from tests.puzzles.support import fields_for
from tests.reviews.games import finished, review_for
from tests.support import results
from tests.support.people import Person
from tests.support.races import at_once
from yatzy.house import with_house
from yatzy.rules import CLASSIC

pytestmark = pytest.mark.postgres_too


def worst_in(game):
    worst = review_for(game).seats[0].mistakes[0]
    return f"/puzzles/mine/{game.pk}/{worst.number}/", worst


def test_a_mistake_comes_back_ever_later_until_it_is_learnt(ada, time_machine):
    url, worst = worst_in(finished(ada))
    assert len(deck_of(ada.player).due) == 3
    for choice, words, days in [
        (worst.best, "in 3 days", 3),
        (worst.choice, "in 1 day", 1),
        (worst.best, "in 3 days", 3),
        (worst.best, "in 10 days", 10),
        (worst.best, "Learnt!", 100),
    ]:
        assert ada.client.get("/puzzles/mine/").url == url
        page = ada.client.get(url, {"show": 1}).text
        assert "Find the best move." in page
        assert name_choice(worst.position, worst.choice) + ":" not in page
        for _ in range(2):
            fields = fields_for(worst.position, choice)
            assert words in ada.client.post(url, fields, follow=True).text
        time_machine.move_to(timezone.now() + timedelta(days=days - 0.5))
        assert url not in [mistake.url for mistake in deck_of(ada.player).due]
        time_machine.shift(timedelta(days=0.5))
    deck = deck_of(ada.player)
    assert (len(deck.due), deck.resting, deck.learnt) == (2, [], 1)


def test_two_answers_at_once_count_once(transactional_db):
    ada = Person("Ada")
    url, worst = worst_in(finished(ada))
    tab, fields = Client(), fields_for(worst.position, worst.best)
    tab.force_login(ada.user)
    at_once(*(partial(client.post, url, fields) for client in (ada.client, tab)))
    assert Card.objects.get().run == 1


def test_it_is_private_and_a_void_takes_it_away(ada, bo):
    game = finished(ada)
    url, _ = worst_in(game)
    assert bo.player
    assert bo.client.get(url).status_code == bo.client.post(url, {"show": 1}).status_code == 404
    ada.client.post(url, {"show": 1})
    assert "Your own mistakes" in ada.client.get("/puzzles/").text
    results.void(game)
    assert "Your own mistakes" not in ada.client.get("/puzzles/").text
    assert ada.client.get(url).status_code == 404


def test_a_round_gives_none_until_it_closes(ada):
    still_open = new_round(timezone.now() + timedelta(hours=1))
    url, _ = worst_in(finished(ada, mode=Mode.DAILY, round=still_open))
    assert (deck_of(ada.player).due, ada.client.get(url).status_code) == ([], 404)
    Round.objects.update(closes_at=timezone.now())
    assert ada.client.get("/puzzles/mine/").url == url


def test_a_mistake_under_house_rules_is_shown_and_judged_by_them(ada):
    url, worst = worst_in(finished(ada, rules=with_house(CLASSIC, "order:forced,bonus_at:42")))
    page = ada.client.get(url).text
    assert "Classic with house rules" in page
    assert 'class="differences"' in page
    fields = fields_for(worst.position, worst.best)
    assert "That’s it!" in ada.client.post(url, fields, follow=True).text


def test_a_card_that_was_begun_outlasts_the_recent_games(ada, monkeypatch, time_machine):
    url, _ = worst_in(finished(ada))
    ada.client.post(url, {"show": 1})
    monkeypatch.setattr("puzzles.deck.RECENT_GAMES", 0)
    time_machine.move_to(timezone.now() + timedelta(days=1))
    assert [mistake.url for mistake in deck_of(ada.player).due] == [url]
