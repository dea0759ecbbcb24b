"""Whoever reads a review, and however the turns were taken, it says who did what."""

import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from games.models import Mode
from games.presenters.viewpoint import Viewpoint
from reviews.presenters.scenes import present_frame
from tests.reviews.games import api_url, finished, page_url, review_for
from tests.reviews.records import bot
from tests.support.people import Person
from tests.support.results import void
from tests.support.tables import stored
from yatzy.moves import Forfeit, Timeout

YOU = re.compile(r"\byour?\b", re.IGNORECASE)


def words(person, game):
    page = person.client.get(page_url(game)).text
    return " ".join(unescape(strip_tags(page[page.index("<main") : page.index("</main>")])).split())


@pytest.fixture
def game(ada, bo):
    """Ada's clock runs out in turns 1, 3, 5 and so on, Bo resigns in turn 3, and a bot plays."""

    def eventful(state):
        seat, turn = state.turn.seat, state.mover.sheet.turns_played
        if not state.stand_in_to_move and seat == 0 and turn % 2 == 0:
            return Timeout(0)
        if not state.stand_in_to_move and (seat, turn) == (1, 2):
            return Forfeit(1)
        return bot("easy" if state.stand_in_to_move else "hard", "easy", "easy")(state)

    game = finished(ada, bo, levels=("easy",) * 3, mode=Mode.ONLINE, moves=eventful)
    game.seats.filter(bot="").update(name="Anna")
    return stored(game)


@pytest.mark.parametrize("seats", [(0,), (1,), ()])
def test_the_replay_says_you_only_of_the_readers_own_choices(game, seats):
    review, names = review_for(game), set()
    for decision in review.decisions:
        frame = present_frame(Viewpoint(game, seats), review, decision, shows_answer=True)
        is_own = decision.event.seat in seats and not decision.event.by_stand_in
        assert bool(YOU.search(f"{frame['player'].name} {frame['comment']}")) == is_own
        names.add(frame["player"].name)
    assert len(names) == 5
    assert {"Hops for Anna (1)", "Hops for Anna (2)"} < names


def test_a_swing_in_a_stand_ins_turn_is_not_the_readers(ada, game):
    swings = ada.client.get(page_url(game)).context["swings"]
    decisions = review_for(game).decisions
    stood_in = [swing for swing in swings if decisions[int(swing.move) - 1].event.by_stand_in]
    assert stood_in == [swing for swing in swings if swing.who.startswith("Hops for Anna")] != []


def test_a_watcher_is_never_you_and_can_tell_the_namesakes_apart(game):
    text = words(Person(), game)
    assert not YOU.search(text)
    assert not re.search(r"Anna(?! ?\([12]\))", text)


def test_a_stand_ins_slips_keep_a_seat_from_being_flawless(ada, game):
    text = words(ada, game)
    assert "Leaving out the bot that stood in, no choice lost" in text
    assert "Flawless" not in text


def test_the_links_preview_says_whose_total_does_not_count(ada, game):
    title = ada.client.get(page_url(game)).context["preview"]["title"]
    assert re.match(r"Anna \(1\) \d+, Anna \(2\) \d+ \(\w+\), Hops \d+:", title)


def test_around_one_device_nobody_is_you(ada):
    game = finished(ada, ada, levels=("easy", "easy"), mode=Mode.LOCAL)
    assert not YOU.search(words(ada, game))


def test_help_is_owned_up_to(ada):
    game = finished(ada, levels=("hard",))
    assert "with help" not in words(ada, game)
    game.seats.update(assisted=True)
    assert "Played with help from Teach me" in words(ada, game)


def test_a_voided_game_is_marked_for_all_and_explained_to_its_player(ada, bo):
    game = finished(ada)
    assert ada.client.get(api_url(game)).json()["voided"] is False
    assert "void" not in words(ada, game)
    ruling = void(game)
    assert ada.client.get(api_url(game)).json()["voided"] is True
    assert "void" in words(bo, game)
    assert ruling.reason in words(ada, game)
    assert ruling.reason not in words(bo, game)
