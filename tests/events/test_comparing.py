import pytest

from games.models import Round
from reviews.services import ensure_review
from tests.events.support import TOO_LARGE, about, begin, join, make, page, really_play, score
from tests.support.people import Person
from tests.support.tables import play_out, stored


@pytest.fixture
def event(olga, ada, bo):
    event = make(olga)
    Round.objects.filter(stage__number=1).update(secret="00" * 32)
    join(event, Ada=ada, Bo=bo)
    return event


def compare(person, event, query=""):
    return page(person, event, f"compare/?{query}")


def test_a_fork_shows_both_choices_and_what_each_cost(event, ada, bo):
    rash = begin(ada, event)
    ada.post(rash, "roll")
    dice = stored(rash).state.turn.dice
    ada.post(rash, "score", box="yatzy", confirm=1)
    rash = play_out(rash, "hard")
    really_play(bo, event, "hard")

    shown = compare(ada, event).context
    first, *later = shown["forks"]
    own, rivals = first.sides
    loss = ensure_review(rash).review.decisions[0].loss
    assert (first.turn, first.throw, first.dice) == (1, 1, sorted(dice))
    assert (own.name, own.choice, own.cost) == ("You", "Cross out Yatzy", f"{loss:.1f}")
    assert (rivals.name, rivals.cost, first.sheets_differ) == ("Bo", "", False)
    # Both play perfectly from there, each for their own sheet.
    assert {side.cost for fork in later for side in fork.sides} == {""}
    assert [side["lost"] for side in shown["summary"]] == [own.cost, "0.0"]
    assert ada.client.get(rivals.url).status_code == 200
    assert compare(bo, event).context["forks"][0].sides[1].cost == own.cost


def test_the_same_play_has_no_forks(event, ada, bo):
    really_play(ada, event, "hard")
    assert "Nobody else has finished" in compare(ada, event).text
    really_play(bo, event, "hard")
    assert "you chose alike" in compare(ada, event).text


def test_only_someone_who_has_finished_the_round_may_compare(event, olga, ada, bo):
    really_play(ada, event)
    really_play(ada, event)
    really_play(bo, event)
    bo.post(begin(bo, event), "give-up")
    adas, bos = (f"rival={entrant.pk}" for entrant in event.entrants.all())

    for person in (olga, Person()):
        assert compare(person, event, f"round=1&{adas}").status_code == 403
    assert compare(bo, event, f"round=2&{adas}").status_code == 403
    assert compare(ada, event, f"round=2&{bos}").status_code == 404
    assert compare(ada, event, f"round=1&{bos}").status_code == 200
    about(olga, event, bo, "void", round=1, reason="Peeked")
    assert compare(ada, event, f"round=1&{bos}").status_code == 404


def test_rules_that_have_no_review_offer_no_comparison(olga, ada, bo):
    event = make(olga, rounds=1, **TOO_LARGE)
    join(event, Ada=ada, Bo=bo)
    game, _other = score(ada, event, 300), score(bo, event, 200)
    assert "compare/" not in page(ada, event).text + ada.page(game).text
    assert compare(ada, event).status_code == 404
