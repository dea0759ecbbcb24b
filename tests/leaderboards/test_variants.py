"""Games on changed rules, or from an opening."""

import pytest

from leaderboards import ownership
from leaderboards.figures import perfect_box_means
from leaderboards.models import Result, Standing
from leaderboards.selectors import Career
from leaderboards.services import counting
from tests.support.results import all_figures, finish, rating_of, score, seat_at_table, throw_once
from yatzy.house import with_house
from yatzy.rules import CLASSIC

pytestmark = pytest.mark.postgres_too

GENEROUS = with_house(CLASSIC, "bonus:200")
every_variant = pytest.mark.parametrize(
    "table",
    [
        {"rules": GENEROUS},
        {"rules": with_house(CLASSIC, "order:forced,bonus_at:42")},
        {"opening": {"yatzy": 50}},
    ],
    ids=["changed rules", "another sheet's rules", "an opening"],
)


@every_variant
def test_it_is_on_no_board_and_is_not_rated(members, table):
    ada, bo, _ = members
    game = finish(throw_once(seat_at_table(ada, bo, **table)), 320, 180)
    assert not Standing.objects.exists()
    assert rating_of(ada) is None
    page = ada.client.get(game.get_absolute_url()).text
    assert "No. 1" not in page
    assert "Not rated: nobody" not in page


@every_variant
def test_it_leaves_the_sheets_figures_and_achievements_alone(members, table):
    ada = members[0]
    score(ada, 200)
    before = Career(ada.player).total
    finish(seat_at_table(ada, bot="easy", **table), 320, 100)
    career = Career(ada.player)
    assert career.total == before
    assert (career.best("classic"), career.latest_scores("classic", 10)) == (200, [200])
    assert career.against_bots() == {}
    assert "feats" not in Result.objects.get(total=320).figures
    assert [result.total for result in career.history()] == [320, 200]

    counted = all_figures()
    counting.rebuild()
    assert all_figures() == counted


@every_variant
def test_the_history_shows_it_to_someone_with_no_other_game(members, table):
    game = score(members[0], 320, **table)
    page = members[0].client.get("/players/Ada/").text
    assert game.get_absolute_url() in page
    assert ("Not a standard game" if "opening" in table else "Classic with house rules") in page


def test_changed_rules_have_figures_of_their_own(members):
    ada = members[0]
    for total in (300, 310):
        score(ada, total, rules=GENEROUS)
    score(ada, 250, rules=with_house(CLASSIC, "bonus:50"))
    score(ada, 400, rules=GENEROUS, opening={"yatzy": 50})
    score(ada, 200)
    assert Career(ada.player, variant=GENEROUS.fingerprint).total.scores == {300: 1, 310: 1}
    tallies = ownership.export(ada.player)["tallies"]
    assert [tally["scores"] for tally in tallies if "variant" not in tally] == [{"200": 1}]


def test_changed_rules_are_not_compared_with_their_sheets_perfect_play():
    assert perfect_box_means(CLASSIC)
    assert perfect_box_means(GENEROUS) == {}
