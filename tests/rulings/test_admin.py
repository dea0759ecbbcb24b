from functools import partial

import pytest

from accounts import services as accounts
from core.refusals import Stale
from games.models import Mode
from rulings.models import Ruling
from tests.daily.support import begin, finish, result
from tests.support import results
from tests.support.people import Person
from tests.support.races import at_once
from tests.support.results import bar, count_all, score, seat_at_table, top, void

pytestmark = pytest.mark.postgres_too

RULINGS = "/admin/rulings/ruling/"


def test_lifting_is_called_lifting_and_is_done_once(asa, staff):
    path = f"{RULINGS}{bar(asa).pk}/change/"
    asked = staff.client.get(path).text
    assert "Lift the ruling" in asked
    assert "Please give a reason" in staff.client.post(path, {"reason": " "}).text
    done = staff.client.post(path, {"reason": "Just good"}, follow=True).text
    assert "The ruling is lifted." in done
    assert "delete" not in (asked + done).lower()
    again = staff.client.post(path, {"reason": "Again"}, follow=True).text
    assert "lifted already" in again
    assert "The ruling is lifted." not in again
    assert Ruling.objects.values_list("lifted_by", "lift_reason").get() == ("Stina", "Just good")


def test_a_refused_ruling_keeps_what_was_typed(asa, staff):
    bar(asa)
    for name, words in [("ÅSA", "barred already"), ("Nobody", "No member")]:
        page = staff.client.post(f"{RULINGS}bar/", {"player": name, "reason": "Long story"}).text
        assert words in page
        assert f'value="{name}"' in page
        assert 'value="Long story"' in page
    assert Ruling.objects.count() == 1


@pytest.mark.parametrize("kind", ["void", "bar", "attempt without a game"])
def test_two_staff_at_once_make_one_ruling(transactional_db, kind):
    def outcome(path, fields, staff):
        response = staff.client.post(path, fields | {"reason": "Cheat"}, follow=True)
        return response.status_code, "already, so nothing was changed" in response.text

    game, attempt = score(Person("Ada"), 200), result("Bo", 200)
    path, fields = {
        "void": (f"{RULINGS}void/", {"game": game.id}),
        "bar": (f"{RULINGS}bar/", {"player": "Ada"}),
    }.get(kind, (f"/admin/daily/attempt/{attempt.pk}/change/", {"act": "void"}))
    two = [Person(name, is_staff=True, is_superuser=True) for name in ("Stina", "Sten")]
    outcomes = at_once(*(partial(outcome, path, fields, staff) for staff in two))
    assert sorted(outcomes) == [(200, False), (200, True)]
    assert Ruling.objects.count() == 1


def test_a_member_who_has_just_gone_cannot_be_barred(asa):
    ruling = Ruling.on_member(asa.player)
    accounts.delete_player(asa.player)
    with pytest.raises(Stale, match="No member"):
        results.rulings.impose(ruling, reason="Late", by="Stina")


def test_the_releases_addresses_still_impose_list_and_lift(asa, staff):
    game = score(asa, 200)
    staff.client.post("/admin/leaderboards/void/add/", {"game": game.id, "reason": "Too good"})
    staff.client.post("/admin/leaderboards/bar/add/", {"player": "åsa", "reason": "A solver"})
    Ruling.objects.update(former_number=7)
    for kind, own, other in [("void", "Too good", "A solver"), ("bar", "A solver", "Too good")]:
        for page in ("", "7/change/", "7/delete/", "7/history/", "8/change/"):
            shown = staff.client.get(f"/admin/leaderboards/{kind}/{page}", follow=True).text
            assert own in shown
            assert other not in shown
    assert Ruling.objects.in_force().count() == 2
    for kind in ("void", "bar"):
        staff.client.post(f"/admin/leaderboards/{kind}/7/delete/", {"post": "yes"})
    count_all()
    assert top() == [(1, "Åsa", 200)]


@pytest.mark.parametrize(
    "page", ["daily/attempt", "leaderboards/result", "games/game", "rulings/ruling"]
)
def test_names_are_found_in_any_case_and_script(asa, ada, staff, page):
    accounts.name_guest(ada.player, "Женя")
    for person in (asa, ada, Person("Bo")):
        void(finish(person))
    count_all()
    for term in ("åsa", "ÅSA", "жЕНЯ"):
        assert staff.client.get(f"/admin/{page}/", {"q": term}).context["cl"].result_count == 1


def test_rulings_are_found_by_a_new_name_a_reason_and_a_game(asa, members, staff):
    def found(term):
        listed = staff.client.get(RULINGS, {"q": term}).context["cl"].result_list
        return [ruling.kind for ruling in listed]

    game = results.finish(seat_at_table(asa, members[0], mode=Mode.ONLINE), 200, 100)
    void(game, "Överdrivet")
    bar(asa)
    accounts.rename(player=asa.player, name="Örjan")
    assert found("örjan") == found("åsa") == ["bar", "void"]
    assert found("överdrivet") == found(game.id) == ["void"]


def test_a_daily_under_way_is_voided_on_its_attempts_page_only(asa, staff):
    refused = staff.client.post(f"{RULINGS}void/", {"game": begin(asa).id, "reason": "Early"})
    assert "has ended can be voided" in refused.text
