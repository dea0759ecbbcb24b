import re
from html import escape
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.contrib.staticfiles import finders
from django.utils.html import strip_tags

from coach.wording import name_choice, reason_for
from games.models import Mode
from tests.reviews.games import finished, page_url, review_for
from tests.reviews.records import bot
from yatzy.moves import ExtraRoll, Timeout
from yatzy.position import Fill
from yatzy.rules import MAXI, RULES


@pytest.fixture
def game(ada):
    return finished(ada, levels=("easy", "hard"))


def query_for(decision, choice):
    if isinstance(choice, Fill):
        return {"box": choice.box}
    return {"roll": 1, "keep": choice.positions(decision.position.dice)}


def test_the_table_leads_to_the_three_costliest_choices(ada, game):
    assert page_url(game) in ada.page(game).text
    page = ada.client.get(page_url(game)).text
    mistakes = review_for(game).seats[0].mistakes
    assert len(mistakes) > 3
    cards = re.findall(r"<article.*?</article>", page, re.DOTALL)
    for card, mistake in zip(cards, mistakes[:3], strict=True):
        position = mistake.position
        assert re.findall(r'data-face="(\d)"', card) == [str(face) for face in position.dice]
        assert name_choice(position, mistake.choice) in card
        shown, folded = card.split('<details class="is-minor">')
        assert name_choice(position, mistake.best) + "<" not in shown
        assert escape(reason_for(position, mistake.best)) in strip_tags(folded)
        assert page_url(game, f"try/{mistake.number}/") in shown
    assert "Flawless" in page


@pytest.mark.parametrize("rest", ["", "frame/"])
def test_the_replay_holds_back_the_answer_to_a_mistake(ada, game, rest):
    mistake = review_for(game).seats[0].mistakes[0]
    for query, is_shown in [({}, False), ({"show": 1}, True)]:
        page = ada.client.get(page_url(game, rest), {"move": mistake.number} | query).text
        frame = page[page.index("data-shown") :]
        assert (escape(reason_for(mistake.position, mistake.best)) in frame) == is_shown
        assert ("is-marked" in frame) == is_shown
        assert ('id="retry"' in frame) == ('id="show-answer"' in frame) != is_shown


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_a_game_with_extra_rolls_and_a_stand_in_is_shown_throughout(ada, rules):
    def eventful(state):
        turn = state.mover.sheet.turns_played
        if turn == 1 and not state.turn.timed_out:
            return Timeout(0)
        if turn > 1 and not state.turn.rolls_left and not state.turn.extra_roll:
            return ExtraRoll(0)
        return bot("easy")(state)

    game = finished(ada, rules=rules, moves=eventful)
    response = ada.client.get(page_url(game))
    [ledger] = response.context["ledgers"]
    shown = [ledger.start, *(part.points.replace("−", "-") for part in ledger.parts)]
    assert len(shown) == 4
    assert sum(map(float, shown)) == pytest.approx(game.seating[0].total)
    assert "A bot stood in for 1 of" in response.text

    decisions = review_for(game).decisions
    stood_in = next(found for found in decisions if found.event.by_stand_in)
    extra = next(found for found in decisions if found.position.extra_roll)
    for decision, words in [
        (stood_in, "A bot stood in."),
        (extra, "The extra roll was worth"),
        (decisions[-1], f"<b>{game.seating[0].total}.0</b>"),
    ]:
        frame = ada.client.get(page_url(game, "frame/"), {"move": decision.number})
        assert words in frame.text
        assert ada.client.get(frame.context["scene"]["calculator_url"]).status_code == 200


def test_the_link_previews_with_names_as_text(ada, bo, settings):
    settings.PUBLIC_URL = "https://yatzy.example"
    game = finished(ada, levels=("easy", "hard"))
    game.seats.filter(index=0).update(name='"><b>%(x)s')
    page = ada.client.get(page_url(game)).text
    tags = dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)">', page))
    assert tags["title"].startswith(f"&quot;&gt;&lt;b&gt;%(x)s {game.seating[0].total}, Hops")
    assert "you" not in tags["description"].lower()
    assert tags["url"] == f"https://yatzy.example{page_url(game)}"
    assert tags["image"].startswith("https://yatzy.example/static/")
    picture = finders.find(urlsplit(tags["image"]).path.removeprefix("/static/"))
    assert Path(picture).read_bytes().startswith(b"\x89PNG")
    assert "<b>%(x)s" not in bo.client.get(page_url(game)).text


def test_trying_again(ada):
    game = finished(ada, ada, levels=("easy", "easy"), rules=MAXI, mode=Mode.LOCAL)
    mistakes = review_for(game).seats[1].mistakes
    first, second = next(pair for pair in pairwise(mistakes) if not pair[0].event.misses_the_win)
    url, reason = page_url(game, f"try/{first.number}/"), reason_for(first.position, first.best)
    for query, words, is_settled in [
        ({}, "Find the best move.", False),
        (query_for(first, first.choice), "That’s the move from the game.", False),
        (query_for(first, first.best), "That’s it!", True),
        ({"show": 1}, "Here is the best move.", True),
    ]:
        page = ada.client.get(url, query).text
        assert words in page
        assert (escape(reason) in strip_tags(page)) == ("is-marked" in page) == is_settled
        assert (page_url(game, f"try/{second.number}/") in page) == is_settled


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"roll": 1, "keep": range(5)}, "Every die is kept."),
        ({"roll": 1, "keep": [0, 0]}, "not dice on this table"),
        ({"roll": 1, "keep": ["9" * 5000, "\0", "²"]}, "not dice on this table"),
        ({"box": "\0<b>"}, "no such box"),
        ({"box": ""}, "no such box"),
    ],
)
def test_an_impossible_try_says_why(ada, game, query, words):
    response = ada.client.get(page_url(game, "try/1/"), query)
    assert (response.status_code, words in response.text) == (400, True)


def test_a_move_that_the_game_lacks(ada, game):
    last = len(review_for(game).decisions)
    for move in ("0", "-1", last + 1, "9" * 5000, "one", "%00", "1e9", "nan"):
        for rest in (f"?move={move}", f"frame/?move={move}", f"try/{move}/"):
            response = ada.client.get(page_url(game, rest))
            assert (response.status_code, f"moves 1 to {last}." in response.text) == (404, True)


def test_a_stored_review_takes_few_queries(ada, game, django_assert_num_queries):
    review_for(game)
    with django_assert_num_queries(8):
        ada.client.get(page_url(game))
