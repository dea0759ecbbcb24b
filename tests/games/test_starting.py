import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from games.models import Game
from tests.support.tables import arrange


def seats(person, game):
    return [(seat["name"], seat["bot"]) for seat in person.record(game)["seats"]]


def test_a_game_alone_needs_only_mode_and_rules(client, db):
    response = client.post("/games/new/", {"mode": "solo", "rules": "maxi"})
    assert response.url == Game.objects.get(rules_key="maxi", status="playing").get_absolute_url()


def test_against_bots_the_person_has_the_first_seat(ada):
    game = ada.start("bots", players=6, level="hard")
    bots = [(name, "hard") for name in ("Hops", "Waddle", "Pebble", "Splosh", "Dapple")]
    assert seats(ada, game) == [("Player 1", None), *bots]
    assert ada.record(game)["to_move"] == 0


def test_names_are_tidied_and_stay_text(ada):
    names = {"name_1": "  A\u030asa \t L\u202e\0 ", "name_2": "<b>\"Bo'", "name_3": "x" * 99}
    game = ada.start("local", players=2, **names)
    assert seats(ada, game) == [("Åsa L", None), ("<b>\"Bo'", None)]
    for page in (ada.page(game), ada.client.get("/"), ada.post(game, "roll", htmx=True)):
        assert '<b>"Bo' not in page.text
        assert re.search("&lt;b&gt;&(quot|#34);Bo", page.text)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"mode": "daily"}, "Choose who is playing"),
        ({"rules": "poker"}, "one of the score sheets"),
        ({"players": 7}, "2 to 6 players"),
        ({"players": ""}, "2 to 6 players"),
        ({"level": "\0"}, "Choose a level"),
        ({"mode": "online", "pace": "never"}, "one of the paces"),
        ({"mode": "local", "name_1": "x" * 21}, "at most 20 characters"),
        ({"mode": "local", "name_1": "Bo", "name_2": "bo"}, "a different name"),
        ({"mode": "online", "name": "H.o.p.s"}, "belongs to a bot"),
    ],
)
def test_a_bad_start_says_why_and_stores_nothing(client, db, fields, words):
    good = {"mode": "bots", "rules": "classic", "players": 2, "level": "easy"}
    response = client.post("/games/new/", good | fields)
    assert (response.status_code, words in response.text) == (400, True)
    assert (Game.objects.count(), Player.objects.count()) == (0, 0)


def test_home_remembers_the_last_choices(ada):
    ada.start("bots", level="medium")
    ada.start("local", "maxi", players=3, name_2="Jörg")
    form = ada.client.get("/").context["start_form"]
    values = [form[key].value() for key in ("mode", "rules", "players", "level", "name_2")]
    assert values == ["local", "maxi", 3, "medium", "Jörg"]


def test_home_leads_with_online_games_where_it_is_your_move(ada, bo):
    mine, theirs = ada.start("online", pace="days"), ada.start("online", pace="days")
    for game, mover in ((mine, 0), (theirs, 1)):
        bo.post(game, "join")
        arrange(game, seat=mover)
    alone = ada.start()
    home = ada.client.get("/").text
    assert home.index(mine.pk) < home.index(alone.pk) < home.index(theirs.pk)
    assert home.count("Your move") == 1
    assert alone.pk not in bo.client.get("/").text


def test_browsing_alone_creates_no_rows(ada):
    game = ada.start("online")
    ada.client.get("/")

    def count_rows():
        return {model: model._base_manager.count() for model in apps.get_models()}

    before, newcomer = count_rows(), Client()
    table = f"/games/{game.pk}/"
    for path in ("/", "/rules/maxi/", "/settings/", table, table + "table/", table + "check/"):
        assert newcomer.get(path).status_code == 200
    assert count_rows() == before
    assert "csrftoken" in Client().get("/").cookies


def test_a_guest_is_remembered_for_a_year_after_each_visit(ada, time_machine):
    game = ada.start()
    time_machine.move_to(timezone.now() + timedelta(days=300), tick=False)
    response = ada.client.get("/")
    assert game.pk in response.text
    assert response.cookies["guest"]["max-age"] >= 365 * 24 * 3600
    assert response.cookies["guest"]["httponly"]
    assert Player.objects.get().last_seen_at == timezone.now()
