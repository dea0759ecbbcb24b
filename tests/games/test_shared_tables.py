"""What a push, a socket or an answer takes over from another's work, and when it must not."""

import pytest
from websockets.exceptions import ConnectionClosed

from accounts import services
from accounts.models import Player
from core import push
from tests.games.support import online_game
from tests.support.people import Person
from tests.support.remote import Program, receive_until, version_of
from tests.support.tables import arrange

PASSWORD = "five dice in a cup"


@pytest.fixture
def pushes(monkeypatch):
    sent = []
    monkeypatch.setattr(push, "send", lambda group, event: sent.append(event))
    return sent


@pytest.fixture
def table(transactional_db):
    ada, bo = Person("Ada"), Person("Bo")
    game = ada.start("online", pace="days")
    bo.post(game, "join")
    return arrange(game, seat=0), ada, bo


def poll(person, game):
    return person.client.get(f"{game.get_absolute_url()}table/").text


def without_clock(table):
    return table.partition("&#34;clock&#34;")[0], table.partition("clockLength")[2]


def test_a_push_carries_each_players_table_as_a_poll_would_give_it(table, pushes):
    game, ada, bo = table
    bo.client.post("/language/", {"language": "sv"})
    for person in (ada, bo):
        poll(person, game)
    answer = ada.post(game, "roll", htmx=True).text
    tables = pushes[-1]["tables"]
    assert tables["en(0,)"] == answer
    assert without_clock(answer) == without_clock(poll(ada, game))
    assert without_clock(tables["sv(1,)"]) == without_clock(poll(bo, game))


def test_the_answer_is_the_pushs_own_render(table, monkeypatch):
    game, ada, _ = table
    poll(ada, game)
    monkeypatch.setattr("games.views.table.render_table", None)
    assert "You rolled" in ada.post(game, "roll", htmx=True).text


def test_an_answer_is_right_after_a_rename_and_a_change_of_language(table):
    game, ada, _ = table
    assert '"tab-name">Bo<' in ada.post(game, "roll", htmx=True).text
    services.rename(player=Player.objects.get(user__username="Bo"), name="Cleo")
    ada.client.post("/language/", {"language": "sv"})
    answer = ada.post(game, "roll", htmx=True).text
    assert '"tab-name">Cleo<' in answer
    assert '"tab-name">Du<' in answer
    assert ">Bo<" not in answer


def test_a_change_that_is_rolled_back_is_never_pushed(table, pushes, monkeypatch):
    game, ada, _ = table
    monkeypatch.setattr("games.services.schedule.queue_if_near", lambda game: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        ada.post(game, "roll", htmx=True)
    assert pushes == []


def test_a_table_that_fails_to_render_for_a_push_fails_no_move(table, pushes, monkeypatch):
    game, ada, bo = table
    poll(bo, game)
    monkeypatch.setattr("games.services.play.render_table", lambda game, seats: 1 / 0)
    assert "You rolled" in ada.post(game, "roll", htmx=True).text
    assert pushes[-1] == {"type": "table.changed", "version": game.version + 1}


@pytest.mark.parametrize("mode", ["solo", "quick"])
def test_no_push_shows_a_member_who_is_deleted_in_mid_game(transactional_db, pushes, caplog, mode):
    ada, bo = Person("Adalind"), Person("Bo")
    game = online_game(ada, bo, mode)[0] if mode == "quick" else ada.start(mode)
    arrange(game, seat=game.seats_of(ada.player)[0])
    ada.post(game, "roll")
    for person in (ada, bo):
        poll(person, game)
    pushes.clear()
    services.delete_member(ada.user)
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
    changes = [event for event in pushes if event["type"] == "table.changed"]
    assert "Adalind" not in "".join(changes[-1].get("tables", {}).values())


@pytest.mark.parametrize("change", ["password", "own password", "deactivation"])
def test_sessions_that_end_in_the_admin_lose_their_sockets(transactional_db, monkeypatch, change):
    ada, staff = Person("Ada"), Person("Eve", password="old", is_staff=True, is_superuser=True)
    page, groups = f"/admin/accounts/user/{ada.user.pk}/", []
    monkeypatch.setattr(push, "send", lambda group, event: groups.append((group, event["type"])))
    new = {"password1": PASSWORD, "password2": PASSWORD}
    own = {"old_password": "old"} | {f"new_{name}": value for name, value in new.items()}
    member, path, fields = {
        "password": (ada, f"{page}password/", new),
        "own password": (staff, "/admin/password_change/", own),
        "deactivation": (ada, f"{page}change/", {"initial-is_active": "True"}),
    }[change]
    assert staff.client.post(path, fields).status_code == 302
    assert groups == [(f"member.{member.user.pk}", "visitor.changed")]


def sign_up(program, name):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    assert program.post("/accounts/signup/", **fields).status_code == 302


def table_after_reconnecting(program, game, change):
    with program.socket(game) as socket:
        socket.recv(timeout=30)
        change()
        with pytest.raises(ConnectionClosed) as closed:
            receive_until(socket, lambda table: False)
    assert closed.value.rcvd.code == 1012
    with program.socket(game) as socket:
        return socket.recv(timeout=30)


@pytest.mark.postgres_too
def test_a_socket_follows_its_visitor(site):
    ada = Program(site)
    game = ada.start("solo")

    def after(path, **fields):
        return table_after_reconnecting(ada, game, lambda: ada.post(path, **fields))

    assert '"tab-name">Du<' in after("/language/", language="sv")
    signed_up = table_after_reconnecting(ada, game, lambda: sign_up(ada, "Ada"))
    assert '"tab-name">Du<' in signed_up
    assert '"tab-name">You<' in after("/language/", language="en")
    assert "You are watching" in after("/accounts/logout/")


@pytest.mark.postgres_too
def test_an_open_socket_gets_the_seat_that_a_merge_brings(site):
    laptop, phone = Program(site), Program(site)
    sign_up(laptop, "Ada")
    game = phone.start("solo")
    with laptop.socket(game) as socket:
        assert "You are watching" in socket.recv(timeout=30)
        phone.post("/accounts/login/", login="Ada", password=PASSWORD)
        assert phone.post("/accounts/guest-games/", answer="merge").status_code == 302
        phone.move(game, "roll")
        version = phone.record(game)["version"]
        table = receive_until(socket, lambda table: version_of(table) == version)[-1]
    assert "You rolled" in table
