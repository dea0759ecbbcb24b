import pytest
from django.apps import apps
from django.core import serializers

from accounts.models import User
from core import hooks
from games.models import Game, Status, Ticket
from scorepad.models import ScorePad
from tests.accounts.members import delete_account, sign_in, sign_up, signed_in_name
from tests.support.tables import play_out, stored

pytestmark = pytest.mark.postgres_too


def whole_database():
    rows = [row for model in apps.get_models() for row in model._base_manager.all()]
    return serializers.serialize("json", rows, ensure_ascii=False)


def test_it_takes_the_password(asa):
    assert "isn’t your password" in delete_account(asa, "wrong").text
    assert asa.client.get("/accounts/delete/").status_code == 200
    assert User.objects.exists()


def test_guessing_the_password_here_is_limited_too(asa):
    for _ in range(5):
        delete_account(asa, "wrong")
    assert "Too many wrong passwords" in delete_account(asa).text


def test_no_table_of_any_app_keeps_the_name_or_the_email(asa, ada, bo):
    play_out(asa.start("bots"))
    asa.start("local", name_1="Mum", name_2="Dad")
    online = asa.start("online")
    bo.post(online, "join")
    play_out(online)
    asa.start("quick")
    assert asa.client.post("/daily/start/").status_code == 302
    ScorePad.objects.create(keeper=asa.player, rules_key="classic", names=["Mum", "Dad"])
    sign_in(ada)
    traces = ["Åsa", "åsa", "asa@example.org", "Mum"]
    assert all(trace in whole_database() for trace in traces)

    assert delete_account(asa).url == "/"

    assert [trace for trace in traces if trace in whole_database()] == []
    assert (list(Game.objects.all()), Ticket.objects.count()) == ([online], 0)
    assert signed_in_name(asa) == signed_in_name(ada) == ""
    assert sign_up(ada, "Åsa").status_code == 302


def test_an_opponents_game_stays_whole(asa, bo):
    game = bo.start("online")
    asa.post(game, "join")
    expected = bo.record(play_out(game))
    delete_account(asa)
    expected["seats"][1]["name"] = "Player 2"
    expected["version"] += 1
    assert bo.record(game) == expected
    assert bo.page(game).status_code == 200


def test_a_running_game_is_resigned_and_can_be_played_to_its_end(asa, bo):
    game = bo.start("online")
    asa.post(game, "join")
    delete_account(asa)
    record = bo.record(play_out(game))
    assert record["moves"][0]["type"] == "forfeit"
    assert [seat["place"] for seat in record["seats"]] == [1, 2]


def test_lobbies_are_left(asa, bo):
    hosted, visited = asa.start("online", players=3), bo.start("online", players=3)
    bo.post(hosted, "join")
    asa.post(visited, "join")
    delete_account(asa)
    assert stored(hosted).status == Status.ABANDONED
    assert [seat.player for seat in stored(visited).seating] == [bo.player]
    assert bo.page(hosted).status_code == 200


def test_other_apps_hear_that_an_unfinished_game_ends(asa, monkeypatch):
    game, ended = asa.start(), []

    def note(game):
        ended.append((game.pk, game.status))

    monkeypatch.setattr(hooks, "game_settled", [*hooks.game_settled, note])
    delete_account(asa)
    assert ended == [(game.pk, Status.ABANDONED)]
