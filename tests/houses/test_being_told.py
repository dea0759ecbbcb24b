"""Wherever a game on house rules is shown, it says what they are."""

import csv
from io import StringIO

import pytest

from leaderboards.models import Standing
from leaderboards.services.counting import COUNTING
from tests.houses.test_keeping import keep
from tests.support.people import Person
from tests.support.results import finish, score, seat_at_table
from tests.support.tables import play_out
from yatzy.house import with_house
from yatzy.rules import SCANDINAVIAN

pytestmark = [pytest.mark.django_db, pytest.mark.postgres_too]

OURS = with_house(SCANDINAVIAN, "bonus:25")
DIFFERENCE = "The bonus is 25 points, not 50."
TITLE = "Scandinavian with house rules"


def test_the_invitation_and_the_table_say_what_differs():
    ada, bo = Person(), Person()
    keep(ada, "Mormors")
    game = ada.start("online", "scandinavian", house="bonus:25")
    invitation = bo.page(game).text
    assert DIFFERENCE in invitation.partition('class="invitation"')[2].partition("</section>")[0]
    assert f'No account needed. {DIFFERENCE}">' in invitation
    bo.post(game, "join")
    for person, title in [(ada, "Mormors"), (bo, TITLE)]:
        page = person.page(game).text
        assert f'popovertarget="house-rules"><bdi>{title}<' in page
        assert DIFFERENCE in page
        assert 'href="/rules/scandinavian/"' not in page
        assert 'href="/rules/scandinavian/?house=bonus:25"' in page
        assert f"<small>{title} · " in person.client.get("/").text


def test_the_ending_and_the_download_name_the_rules():
    ada = Person("Ada")
    page = ada.page(score(ada, 300, rules=OURS)).text
    assert f"{TITLE}: on no leaderboard." in page
    assert "/me/?rules=scandinavian%2Cbonus%3A25" in page
    download = ada.client.get("/accounts/download/games.csv").getvalue().decode("utf-8-sig")
    [row] = csv.DictReader(StringIO(download))
    assert (row["rules"], row["house"]) == ("scandinavian", "bonus:25")


def test_each_set_has_statistics_of_its_own(client):
    ada = Person("Ada")
    keep(ada, "Mormors")
    score(ada, 150, rules=SCANDINAVIAN)
    score(ada, 300, rules=OURS)
    finish(seat_at_table(ada, bot="easy", rules=OURS), 320, 100)
    score(ada, 90, rules=with_house(SCANDINAVIAN, "bonus:26"))
    assert set(Standing.objects.values_list("value", flat=True)) == {150}

    whole = ada.client.get("/players/Ada/").context
    lines = [(line.title, line.games, line.best, line.mean) for line in whole["house_lines"]]
    assert lines == [("Mormors", "2", "320", "310"), (TITLE, "1", "90", "90")]
    assert whole["charted"].best == "150"

    def under(rules):
        context = ada.client.get("/players/Ada/", {"rules": rules}).context
        return context, [game.total for game in context["history"].games]

    own, totals = under(whole["house_lines"][0].choice)
    assert (totals, own["charted"].best, own["charted"].all_time) == (["320", "300"], "320", None)
    assert [row.record.won for row in own["head_to_head"]] == [1]
    assert own["achievements"] == whole["achievements"]
    assert under("scandinavian")[1] == ["150"]
    spelled_otherwise = ada.client.get("/players/Ada/?rules=scandinavian,BONUS:25").text
    assert '<option value="scandinavian,bonus:25" selected>Mormors<' in spelled_otherwise
    assert "Mormors" not in client.get("/players/Ada/").text
    assert client.get("/players/Ada/?rules=maxi,joker:none").status_code == 400


def test_rules_played_only_around_one_device_get_no_empty_line():
    ada = Person("Ada")
    play_out(ada.start("local", "scandinavian", house="bonus:25"))
    COUNTING.do_all_now()
    assert ada.client.get("/players/Ada/").context["house_lines"] == []
    [line] = ada.client.get("/players/Ada/?mode=local").context["house_lines"]
    assert line.title == TITLE


@pytest.mark.parametrize("house", ["", "bonus:25"])
def test_teach_me_warns_of_the_leaderboards_only_where_they_are_at_stake(house):
    ada = Person()
    page = ada.page(ada.start(house=house)).text
    assert "Shall Hops teach you?" in page
    assert ("will then not count for the leaderboards" in page) == (not house)
