"""What the admin's own pages say and save."""

import json
import re

import pytest
from django.contrib.auth import password_validation
from django.contrib.auth.models import Permission

from accounts.models import User
from rewards.models import Clip
from rulings.models import Ruling
from tests.accounts.members import PASSWORD, confirm_email
from tests.support.people import Person
from tests.support.results import bar, lift, score, void


@pytest.fixture
def staff(db):
    return Person("Keeper", password=PASSWORD, is_staff=True, is_superuser=True)


def test_changing_ones_own_password_undoes_nothing_that_happened_meanwhile(staff, monkeypatch):
    def demote(*_):
        User.objects.update(is_superuser=False)

    monkeypatch.setattr(password_validation, "validate_password", demote)
    new = "another-lily-pad"
    fields = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    done = staff.client.post("/admin/password_change/", fields, follow=True)

    user = User.objects.get()
    assert "Your password was changed." in done.text
    assert (user.check_password(new), user.is_superuser) == (True, False)


def test_that_page_is_for_staff_only(db):
    assert Person("Åsa").client.get("/admin/password_change/").url.startswith("/admin/login/")


def test_a_game_is_marked_while_it_is_void(staff):
    game = score(Person("Åsa"), 200)
    pages = ["/admin/games/game/", f"/admin/games/game/{game.pk}/change/"]
    ruling = void(game)
    assert all(">Voided</span>" in staff.client.get(page).text for page in pages)
    lift(ruling)
    assert not any("Voided" in staff.client.get(page).text for page in pages)


def test_games_and_players_have_finnish_headings(staff, ada):
    game, guest = score(staff, 200), ada.player
    staff.client.post("/language/", {"language": "fi"})
    english = {
        "": ["Accounts", "Players", "Games"],
        "games/game/": [">Mode<", "Status", "Created at", "By rated"],
        f"games/game/{game.pk}/change/": ["Pace", "Started at", "Seats", "Total", "Assisted"],
        "accounts/player/": ["Last seen at", f"Guest {guest.pk}"],
        f"accounts/player/{guest.pk}/change/": ["User:", "Guest name"],
    }
    for page, words in english.items():
        text = staff.client.get(f"/admin/{page}").text
        assert "Etusivu" in text or not page
        assert [word for word in words if word in text] == [], page


def test_the_members_list_says_in_words_who_cannot_sign_in(staff):
    assert "Can’t sign in" not in staff.client.get("/admin/accounts/user/").text
    Person("Åsa", is_active=False)
    assert "Can’t sign in" in staff.client.get("/admin/accounts/user/").text


def test_a_players_page_offers_to_rename_but_not_to_save(staff):
    text = staff.client.get(f"/admin/accounts/player/{staff.player.pk}/change/").text
    assert ("Rename…" in text, 'name="_save"' in text) == (True, False)


def test_the_extra_rolls_switch_says_how_it_now_stands(staff):
    url = staff.client.get("/admin/rewards/feature/").url
    assert "Extra roll is off" in staff.client.post(url, {}, follow=True).text
    assert "Extra roll is on" in staff.client.post(url, {"is_on": "on"}, follow=True).text


def test_clips_can_be_sorted_by_a_figure_that_brings_its_own_heading(staff):
    for title, views in (("Frogs", 9), ("Newts", 4)):
        Clip.objects.create(title=title, file="clip.mp4", seconds=6, views=views)
    page = staff.client.get("/admin/rewards/clip/").text
    by_views = re.search(r'href="([^"]+)"[^>]*>Views</a>', page)[1]
    page = staff.client.get(f"/admin/rewards/clip/{by_views}").text
    assert re.findall(r"Views: </span>(\d+)", page) == ["4", "9"]


def test_the_former_list_lifts_the_chosen_bars_once_that_is_confirmed(staff):
    for number, name in enumerate(("Åsa", "Bo", "Cy"), 1):
        Ruling.objects.filter(pk=bar(Person(name)).pk).update(former_number=number)
    url, barred = "/admin/leaderboards/bar/", Ruling.objects.in_force()
    chosen = {"action": "delete_selected", "_selected_action": ["1", "3", "x"]}
    viewer = Person("Viewer", is_staff=True)
    viewer.user.user_permissions.add(Permission.objects.get(codename="view_ruling"))

    staff.client.post(url, chosen)
    assert viewer.client.post(url, chosen | {"post": "yes"}).status_code == 403
    assert barred.count() == 3
    staff.client.post(url, chosen | {"post": "yes"})
    assert [ruling.names for ruling in barred] == ["Bo"]


def test_the_download_says_whether_a_first_admins_address_is_confirmed(db):
    boss = Person("Boss", email="boss@example.org", is_superuser=True)

    def is_confirmed():
        download = boss.client.get("/accounts/download/everything.json")
        return json.loads(download.getvalue())["account"]["email_confirmed"]

    assert is_confirmed() is False
    confirm_email(boss.user)
    assert is_confirmed() is True
