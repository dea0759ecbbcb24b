import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.core import mail

from accounts.models import User
from tests.accounts.members import (
    PASSWORD,
    delete_account,
    sign_in,
    sign_up,
    signed_in_name,
    untouched_form,
)
from tests.support.people import Person
from tests.support.tables import play_out, stored


@pytest.fixture
def staff(db):
    return Person("Keeper", password=PASSWORD, is_staff=True, is_superuser=True)


def rename(staff, player, name, reason="Rude"):
    url = f"/admin/accounts/player/{player.pk}/rename/"
    return staff.client.post(url, {"name": name, "reason": reason})


def admin_sign_in(person, name="keeper", password=PASSWORD):
    return person.client.post("/admin/login/", {"username": name, "password": password})


def names(game):
    return [seat.display_name for seat in stored(game).seating]


def test_only_staff_sign_in_to_the_admin(staff, asa, ada):
    assert admin_sign_in(ada, "Åsa").status_code == admin_sign_in(ada, "\0").status_code == 200
    assert admin_sign_in(ada).status_code == 302
    assert ada.client.get("/admin/").status_code == 200


def test_the_admin_shares_the_sites_limit(staff, ada):
    for _ in range(3):
        admin_sign_in(ada, password="wrong")
    for _ in range(2):
        sign_in(ada, "Keeper", "wrong")
    assert "Too many wrong passwords" in admin_sign_in(ada).text
    assert signed_in_name(ada) == ""


def test_renaming_a_member_reaches_every_seat_and_is_logged(staff, asa):
    past, running = play_out(asa.start("bots")), asa.start("local", name_1="Åsa", name_2="Dad")
    assert rename(staff, asa.player, "Lily").status_code == 302
    assert (names(past), names(running)) == (["Lily", "Hops"], ["Lily", "Dad"])
    assert (stored(past).version, stored(running).version) == (past.version + 1, 1)
    entry = LogEntry.objects.get()
    assert (entry.user, entry.change_message) == (staff.user, "Renamed from “Åsa” to “Lily”: Rude")
    assert "Lily" in mail.outbox[0].body
    assert "Åsa" not in asa.client.get("/").text


def test_a_rename_says_what_was_not_done(staff, asa):
    def said_after(player, name):
        page = staff.client.get(rename(staff, player, name).url)
        return [str(message) for message in page.context["messages"]]

    replaced = "The name is replaced, in past games too."
    assert said_after(asa.player, "Lily") == [replaced]
    assert said_after(asa.player, "Lily") == ["Nothing was changed."]
    assert said_after(staff.player, "Warden") == [
        replaced,
        "The member could not be told by email.",
    ]
    assert (LogEntry.objects.count(), len(mail.outbox)) == (2, 1)


def test_the_old_name_still_signs_in_and_cannot_be_taken(staff, asa, ada, bo):
    rename(staff, asa.player, "Lily")
    sign_in(ada, "åsa")
    assert signed_in_name(ada) == "Lily"
    assert "That name is taken" in sign_up(bo, "Åsa").text
    assert rename(staff, asa.player, "Åsa").status_code == 302
    assert User.objects.named("åsa").get() == asa.user


@pytest.mark.parametrize(("new", "shown"), [("Lily", "Lily"), ("", "Player 1")])
def test_renaming_a_guest_reaches_names_that_they_had_before(staff, ada, new, shown):
    games = [ada.start("online", name=name) for name in ("Rude one", "Rude two")]
    rename(staff, ada.player, new)
    assert [names(game) for game in games] == [[shown], [shown]]
    assert "Rude" not in ada.client.get("/").text


@pytest.mark.parametrize(
    ("name", "reason"), [("KEEPER", "x"), ("Hops", "x"), ("", "x"), ("x" * 21, "x"), ("Lily", "")]
)
def test_a_bad_rename_changes_nothing(staff, asa, name, reason):
    assert rename(staff, asa.player, name, reason).context["form"].errors
    assert (asa.player.name, LogEntry.objects.count()) == ("Åsa", 0)


def test_renaming_takes_the_permission_to_change_players(asa):
    editor = Person("Editor", is_staff=True)
    assert rename(asa, asa.player, "Lily").url.startswith("/admin/login/")
    assert rename(editor, asa.player, "Lily").status_code == 403
    editor.user.user_permissions.add(Permission.objects.get(codename="change_player"))
    assert rename(editor, asa.player, "Lily").status_code == 302
    for unknown in ("0", "9" * 30, "x"):
        assert editor.client.get(f"/admin/accounts/player/{unknown}/rename/").status_code == 404


def test_no_page_shows_a_guests_key_or_runs_their_name(staff, ada):
    ada.start("online", name="<i>Rude</i>")
    guest, players = ada.player, "/admin/accounts/player/"
    for path in ("", "?q=rude", f"{guest.pk}/change/", f"{guest.pk}/rename/"):
        page = staff.client.get(players + path).text
        assert "&lt;i&gt;Rude" in page
        assert "<i>" not in page
        assert guest.guest_key not in page
    assert staff.client.get(players, {"guest_key__startswith": "a"}).status_code == 400


def search(staff, model, term):
    listing = staff.client.get(f"/admin/accounts/{model}/", {"q": term}).context["cl"]
    return list(listing.result_list)


@pytest.mark.postgres_too
def test_a_member_is_found_once_by_any_of_their_names_in_any_case(staff, asa):
    for name in ("Åse", "Ängla"):
        rename(staff, asa.player, name)
    for term in ("åsa", "ÅS", "a\u030asa", "äNGLA"):
        assert search(staff, "player", term) == [asa.player]
        assert search(staff, "user", term) == [asa.user]
    for term in ("Asb", "Å.a", "(", "\\", "å" * 3000):
        assert search(staff, "player", term) == search(staff, "user", term) == []


@pytest.mark.postgres_too
@pytest.mark.parametrize(
    ("name", "term"),
    [("Åsa B", "åSA b"), ("Жанна", "жАН"), ("Νίκος", "ΝΊΚΟΣ"), ("Groß", "groß"), ("(A+)", "(a+")],
)
def test_a_guest_is_found_in_any_case_and_script(staff, ada, name, term):
    ada.start("online", name=name)
    assert search(staff, "player", term) == [ada.player]


def test_staff_can_add_a_member_but_not_edit_a_name(staff, asa):
    fields = {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}
    add = "/admin/accounts/user/add/"
    assert "is taken" in staff.client.post(add, {"username": "åsa", **fields}).text
    change = staff.client.post(add, {"username": "Jörg", **fields}).url
    assert "/rename/" in staff.client.get(change).text
    assert staff.client.post(change, {"username": "Other", "is_active": "on"}).status_code == 302
    assert User.objects.named("jörg").get().username == "Jörg"


def test_deleting_a_member_here_is_the_same_deletion(staff, asa, bo):
    game = bo.start("online")
    asa.post(game, "join")
    url = f"/admin/accounts/user/{asa.user.pk}/delete/"
    assert "Åsa" in staff.client.get(url).text
    staff.client.post(url, {"post": "yes"})
    assert (list(User.objects.all()), names(game)[1]) == ([staff.user], "Player 2")
    assert stored(game).state.seats[1].forfeit


def test_players_can_be_narrowed_to_members_or_guests(staff, ada):
    ada.start()
    staff.start()
    for kind, person in (("members", staff), ("guests", ada)):
        listing = staff.client.get("/admin/accounts/player/", {"kind": kind}).context["cl"]
        assert list(listing.result_list) == [person.player]


def test_a_members_page_that_lay_open_changes_only_what_was_changed_on_it(staff, asa):
    url = f"/admin/accounts/user/{asa.user.pk}/change/"
    group = Group.objects.create(name="Readers")
    page = staff.client.get(url)
    assert asa.user.password not in page.text
    User.objects.filter(pk=asa.user.pk).update(is_active=False, language="fi")
    asa.user.groups.add(group)
    assert staff.client.post(url, untouched_form(page) | {"is_staff": "on"}).status_code == 302
    user = User.objects.get(pk=asa.user.pk)
    assert (user.is_staff, user.is_active, user.language) == (True, False, "fi")
    assert list(user.groups.all()) == [group]

    fresh = untouched_form(staff.client.get(url))
    staff.client.post(url, fresh | {"is_staff": [], "groups": []})
    assert not User.objects.get(pk=user.pk).is_staff
    assert not user.groups.exists()


def test_a_new_password_leaves_the_rest_of_the_row_alone(staff, asa, monkeypatch):
    set_password = User.set_password

    def overtaken(user, password):
        User.objects.filter(pk=user.pk).update(language=password[:2])
        set_password(user, password)

    monkeypatch.setattr(User, "set_password", overtaken)
    pages = {
        asa: "/accounts/password/change/",
        staff: f"/admin/accounts/user/{asa.user.pk}/password/",
    }
    for (person, page), new in zip(pages.items(), ("svampsoppa 1", "fiskesuppe 2"), strict=True):
        person.client.post(page, {"oldpassword": PASSWORD, "password1": new, "password2": new})
        user = User.objects.get(pk=asa.user.pk)
        assert (user.language, user.check_password(new)) == (new[:2], True)


@pytest.mark.postgres_too
@pytest.mark.parametrize("by_themselves", [True, False])
def test_the_log_outlives_a_deleted_staff_member(staff, asa, ada, by_themselves):
    boss = Person("Boss", is_staff=True, is_superuser=True)
    rename(staff, asa.player, "Lily")
    if by_themselves:
        delete_account(staff)
    else:
        boss.client.post(f"/admin/accounts/user/{staff.user.pk}/delete/", {"post": "yes"})
    history = boss.client.get(f"/admin/accounts/player/{asa.player.pk}/history/").text
    assert f"deleted #{staff.user.pk} (Keeper)" in history
    assert "Renamed from “Åsa” to “Lily”: Rude" in history
    assert search(boss, "user", "") == [boss.user, asa.user]
    assert ada.client.get(f"/players/deleted%20%23{staff.user.pk}/").status_code == 404
    assert sign_up(ada, "Keeper").status_code == 302
