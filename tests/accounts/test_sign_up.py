import pytest
from django.core import mail

from accounts.models import Player, User
from core import hooks
from tests.accounts.members import PASSWORD, sign_up, signed_in_name
from tests.support.people import Person
from tests.support.races import at_once
from tests.support.tables import play_out, stored

pytestmark = pytest.mark.postgres_too


def test_a_name_and_a_password_are_enough(ada):
    assert sign_up(ada, "  Jörg ").url == "/"
    assert signed_in_name(ada) == "Jörg"
    assert Player.objects.get().user.check_password(PASSWORD)
    assert mail.outbox == []


def test_the_guest_keeps_row_games_and_preferences(ada, bo):
    finished = play_out(ada.start("bots"))
    running = ada.start("online", name="Guest name")
    bo.post(running, "join")
    local = ada.start("local", name_1="Mum", name_2="Dad")
    ada.client.post("/settings/", {"fast_bots": "on"})
    guest, versions = ada.player, [stored(game).version for game in (finished, running)]
    assert "2 games in progress" in ada.client.get("/accounts/signup/").text

    sign_up(ada)

    assert (ada.player.pk, ada.player.guest_key, ada.player.fast_bots) == (guest.pk, None, True)
    for game, version in zip((finished, running), versions, strict=True):
        assert ada.record(game)["seats"][0]["name"] == "Jörg"
        assert stored(game).version == version + 1
    assert [seat["name"] for seat in ada.record(local)["seats"]] == ["Mum", "Dad"]
    assert ada.post(local, "roll").status_code == 302


def test_signing_out_leaves_the_games_in_the_account(ada):
    game = ada.start()
    sign_up(ada)
    ada.client.post("/accounts/logout/")
    assert ada.post(game, "roll").status_code == 403
    assert game.pk not in ada.client.get("/").text


def test_a_failing_receiver_leaves_no_half_made_account(ada, monkeypatch):
    def fail(*_):
        raise RuntimeError

    ada.start()
    monkeypatch.setattr(hooks, "player_changed", [*hooks.player_changed, fail])
    with pytest.raises(RuntimeError):
        sign_up(ada)
    assert not User.objects.exists()
    assert Player.objects.get().guest_key


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"name": "åSA"}, "username"),
        ({"name": "A\u030asa"}, "username"),
        ({"name": "Hops"}, "username"),
        ({"name": "Admin"}, "username"),
        ({"name": ""}, "username"),
        ({"name": "\0"}, "username"),
        ({"name": "x" * 21}, "username"),
        ({"name": "\ufb03" * 10}, "username"),
        ({"name": "<b>x</b>"}, "username"),
        ({"password": "x1!"}, "password1"),
        ({"password": "password"}, "password1"),
        ({"password": "long" * 65}, "password1"),
        ({"password2": "something else"}, "password2"),
        ({"email": "ASA@example.org"}, "email"),
        ({"email": "no address"}, "email"),
        ({"email": "x" * 250 + "@example.org"}, "email"),
    ],
)
def test_what_is_wrong_is_said_once_at_its_field(asa, ada, fields, field):
    errors = sign_up(ada, **fields).context["form"].errors
    assert {name: len(said) for name, said in errors.items()} == {field: 1}
    assert User.objects.count() == 1


def test_of_two_who_want_one_name_at_once_one_gets_it(transactional_db):
    one, other = Person(), Person()
    answers = at_once(lambda: sign_up(one, "Åsa"), lambda: sign_up(other, "åsa"))
    assert sorted(answer.status_code for answer in answers) == [200, 302]
    assert User.objects.count() == Player.objects.count() == 1


def test_an_operator_can_close_sign_ups(ada, settings):
    assert "/accounts/signup/" in ada.client.get("/accounts/login/").text
    settings.ACCOUNT_SIGNUP_ENABLED = False
    assert "Sign-ups are closed" in sign_up(ada).text
    assert not User.objects.exists()
    assert "/accounts/signup/" not in ada.client.get("/accounts/login/").text


def test_looking_at_the_forms_stores_nothing(ada, django_assert_num_queries):
    with django_assert_num_queries(2):  # The top bar's face and its inbox.
        assert ada.client.get("/accounts/login/").status_code == 200
    assert ada.client.get("/accounts/signup/").status_code == 200
    assert not Player.objects.exists()
    assert "sessionid" not in ada.client.cookies
