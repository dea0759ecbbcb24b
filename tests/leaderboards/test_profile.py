import re

import pytest

from accounts import services as accounts
from accounts.models import Player
from games.models import Mode
from tests.support.people import Person
from tests.support.results import finish, really_play, score, seat_at_table
from yatzy.rules import MAXI


def tiles(response):
    return dict(re.findall(r"<dt>([^<]+)</dt><dd>([^< ]+)", response.text))


def linked_games(response):
    history = response.text.partition('id="history"')[2].partition("</section>")[0]
    return re.findall(r'href="/games/(\w+)/"', history)


def test_the_figures_and_their_filters(members, client):
    ada = members[0]
    score(ada, 100), score(ada, 130), score(ada, 400, rules=MAXI)
    finish(seat_at_table(ada, bot="easy"), 221, 90)
    assert tiles(client.get("/players/Ada/")) == {
        "Games": "4",
        "Wins": "1",
        "Given up": "0",
        "Bonus rate": "0%",
        "Yatzys": "0",
        "Best": "221",
        "Mean": "150.3",
        "Median": "130",
    }
    alone = client.get("/players/Ada/", {"rules": "classic", "mode": "solo"})
    assert (tiles(alone)["Median"], len(linked_games(alone))) == ("115", 2)
    assert tiles(client.get("/players/Ada/", {"rules": "maxi"}))["Best"] == "400"
    assert "No games like that yet" in client.get("/players/Ada/", {"mode": "quick"}).text


def test_a_chart_waits_until_it_has_something_to_show(ada):
    shown = {}
    for played in range(1, 11):
        score(ada, 100 + played)
        page = ada.client.get("/me/").text
        for title in ("Scores over time", "Box by box", "How the scores fall"):
            if title in page:
                shown.setdefault(title, played)
    assert shown == {"Scores over time": 3, "Box by box": 3, "How the scores fall": 10}


@pytest.mark.parametrize(
    ("query", "tab"),
    [
        ("", "games"),
        ("tab=awards", "awards"),
        ("tab=chess", "games"),
        ("rules=classic", "scores"),
        ("rules=classic&page=1", "games"),
    ],
)
def test_an_address_chooses_the_tab(ada, query, tab):
    score(ada, 100)
    assert re.findall(
        r'name="tab" value="(\w+)" checked', ada.client.get(f"/me/?{query}").text
    ) == [tab]


def test_the_charts_hold_a_moving_mean_and_perfect_play(ada):
    for total in range(100, 220, 10):
        score(ada, total)
    page = ada.client.get("/me/").text
    assert '<th scope="row">12</th><td>210</td><td>165</td>' in page
    assert re.search(r'<th scope="row">Chance</th><td>16</td><td>2\d', page)


def test_the_history_is_paged_newest_first_and_keeps_the_filter(ada):
    games = [score(ada, 100).id for _ in range(12)][::-1]
    first = ada.client.get("/me/", {"mode": "solo"})
    assert linked_games(first) == games[:10]
    assert "?mode=solo&amp;page=2#history" in first.text
    for page, expected in [("2", games[10:]), ("9" * 30, games[10:]), ("x\0", games[:10])]:
        assert linked_games(ada.client.get("/me/", {"page": page})) == expected


def test_a_name_is_found_in_any_case(db, client):
    score(Person("Åsa"), 200)
    assert tiles(client.get("/players/åSA/"))["Best"] == "200"


def test_me_leads_a_member_to_their_profile(members):
    assert members[0].client.get("/me/?rules=maxi").url == "/players/Ada/?rules=maxi"


def test_no_games_gives_an_invitation_and_makes_no_row(members, client):
    assert "Your first game is waiting" in client.get("/me/").text
    page = client.get("/players/Ada/").text
    assert "No games yet" in page
    assert "<figure" not in page
    assert not Player.objects.exists()


def test_a_private_profile_lists_its_games_only_to_its_owner(members):
    ada, bo, _ = members
    game = score(ada, 234)
    accounts.set_preferences(ada.player, is_private=True)
    seen = bo.client.get("/players/Ada/")
    assert "This profile is private" in seen.text
    assert game.id not in seen.text
    assert tiles(seen) == {}
    assert linked_games(ada.client.get("/players/Ada/")) == [game.id]


def test_a_private_profile_hides_no_game_from_whoever_has_the_link(members, client):
    game = really_play(members[0])
    accounts.set_preferences(members[0].player, is_private=True)
    table = game.get_absolute_url()
    for path in (table, f"{table}review/", f"{table}check/", f"/api/v1{table}"):
        assert "Ada" in client.get(path).text, path


@pytest.mark.parametrize("mode", Mode.values)
def test_every_kind_of_game_can_be_shown(ada, mode):
    game = really_play(*[ada] * (2 if mode == Mode.LOCAL else 1), mode=mode)
    for query in ({}, {"mode": mode}):
        assert linked_games(ada.client.get("/me/", query)) == [game.id]


def test_names_stay_text(members, ada):
    accounts.name_guest(ada.player, "<i>x</i>")
    finish(seat_at_table(members[0], ada), 200, 100)
    page = members[0].client.get("/players/Ada/").text
    assert "<i>" not in page
    assert "&lt;i&gt;x&lt;/i&gt; (guest)" in page


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("nobody/", 404),
        ("%00/", 404),
        ("%ED%A0%80/", 404),
        ("Ada/?rules=chess", 400),
        ("Ada/?mode=%00", 400),
    ],
)
def test_bad_input_is_refused(members, client, path, status):
    score(members[0], 200)
    assert client.get(f"/players/{path}").status_code == status
