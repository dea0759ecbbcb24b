import json

from accounts.models import Player
from accounts.services import delete_player, merge
from clubs import ownership
from clubs.tasks import repeat_events
from pages.personal_data.downloads import as_json
from pages.personal_data.purge import purge_idle_guests
from tests.accounts.members import PASSWORD
from tests.clubs.support import about, join, make, make_event, page, roles, roll, score, table
from tests.daily import support as daily
from tests.support import results
from tests.support.people import Person


def sign_up(guest, name):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    assert guest.client.post("/accounts/signup/", fields).status_code == 302


def test_a_guest_who_signs_up_keeps_their_place_and_their_title(club, olga, ada, clock):
    score(ada, 300)
    score(olga, 200)
    clock("2027-03-29T12:00")
    sign_up(ada, "Lovelace")
    assert roll(ada, club) == {"Week 12, 2027": ["Lovelace"]}


def test_a_merge_brings_the_place_and_never_a_second_try(club, olga, ada, clock):
    bo = Person("Bo")
    for day in (22, 29):
        clock(f"2027-03-{day}T12:00")
        for person, total in ((ada, 300), (olga, 200), (bo, 100)):
            score(person, total)
    assert ownership.belongings(ada.player) == ["a place in 1 club"]
    merge(guest=ada.player, member=bo.player)
    assert table(bo, club) == [(1, "Olga", 200), (2, "Bo", 100)]
    assert roll(bo, club) == {"Week 12, 2027": ["Bo"]}


def test_a_daily_under_way_at_a_merge_still_counts(club, ada):
    bo, game = Person("Bo"), daily.begin(ada)
    ada.post(game, "roll")
    merge(guest=ada.player, member=bo.player)
    results.finish(game, 222, count=False)
    assert table(bo, club) == [(1, "Bo", 222)]


def test_the_best_of_several_browsers_does_not_count(club, asa):
    other_browser = Person()
    score(other_browser, 400)
    merge(guest=other_browser.player, member=asa.player)
    assert table(asa, club) == [(None, "Åsa", "Unranked")]
    assert table(asa, club, "league/") == []


def test_a_merge_of_two_who_are_in_it_leaves_one_and_the_past(club, olga, asa, ada, clock):
    score(ada, 300)
    score(asa, 200)
    clock("2027-03-29T12:00")
    assert "same club" in ownership.merge_warning(ada.player, asa.player)
    merge(guest=ada.player, member=asa.player)
    assert list(roles(olga, club)) == ["Olga", "Åsa"]
    assert roll(olga, club) == {"Week 12, 2027": ["Ada"]}
    delete_player(asa.player)
    assert roll(olga, club) == {"Week 12, 2027": ["A former player"]}


def test_a_merge_lets_nobody_back_who_was_removed(club, olga, asa, ada):
    about(olga, club, asa, "remove")
    event = make_event(olga, club, everyone=1)
    merge(guest=ada.player, member=asa.player)
    assert list(map(str, event.entrants.present())) == ["Olga"]
    assert page(asa, club).status_code == 404


def test_it_passes_to_a_helper_then_a_member_then_a_guest_who_signs_up(club, olga, asa, ada, clock):
    bo = Person("Bo")
    join(club, bo)
    about(olga, club, bo, "helper", on=1)
    make_event(olga, club, every="week", everyone=1)
    delete_player(olga.player)
    assert roles(ada, club)["Bo"] == "Owner"
    delete_player(bo.player)
    assert roles(ada, club)["Åsa"] == "Owner"
    delete_player(asa.player)
    assert "no owner" in page(ada, club, "members/").text
    assert Person("Cy").client.post(club.invitation_path).status_code == 404

    clock("2027-03-29T09:00")
    repeat_events()
    assert club.events.count() == 2
    sign_up(ada, "Lovelace")
    assert roles(ada, club) == {"Lovelace": "Owner"}


def test_it_closes_when_the_last_account_goes(olga):
    club = make(olga)
    make_event(olga, club, every="week", everyone=1)
    delete_player(olga.player)
    club.refresh_from_db()
    assert club.closed_at
    assert not any([club.token, club.series.exists(), club.events.running().exists()])


def test_a_guest_in_a_club_is_kept_over_the_holidays(club, clock):
    Person().player  # noqa: B018
    clock("2027-06-22T12:00")
    purge_idle_guests()
    assert [guest.name for guest in Player.objects.filter(user=None)] == ["Ada"]


def test_the_download_has_the_club_but_not_its_link(club, olga):
    score(olga, 200)
    text = "".join(as_json(olga.player))
    [own] = json.loads(text)["clubs"]
    assert (own["name"], own["role"], own["dailies"]) == ("The office", "owner", ["2027-03-22"])
    assert club.token not in text
