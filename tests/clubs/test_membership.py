import pytest

from accounts.models import Block
from clubs import limits
from clubs.models import Club
from clubs.services import joining
from core.refusals import Refusal
from tests.bad_input.routes import path_of, routes
from tests.clubs.support import (
    about,
    join,
    make,
    make_event,
    page,
    post,
    roles,
    score,
    stay,
    try_event,
)
from tests.events import support as events
from tests.support.people import Person
from tests.support.races import at_once


def test_a_member_makes_a_club_and_guests_join_by_name(club, olga, ada):
    assert roles(ada, club) == {"Ada": "Guest", "Olga": "Owner", "Åsa": ""}
    assert "3 members" in ada.client.get("/clubs/").text
    assert ada.client.post("/clubs/", {"name": "Mine"}).status_code == 403
    assert olga.client.post("/clubs/", {"name": " \u200b"}).status_code == 400
    too_long = olga.client.post("/clubs/", {"name": "x" * 61})
    assert (too_long.status_code, "x" * 61 in too_long.text) == (400, True)
    assert Person().client.post(club.invitation_path).status_code == 400

    join(club, Ada=ada)
    join(club, ada=Person())
    assert {"Ada (3)", "ada (4)"} < roles(olga, club).keys()
    assert club.stays.count() == 4


def test_no_route_shows_a_club_to_outsiders(club, olga, asa, ada):
    event = make_event(olga, club, every="week", everyone=1)
    values = {"club_id": club.key, "number": stay(club, olga).pk, "season": "2027-W12"}
    paths = [path_of(route, values.get) for route in routes() if "club_id" in route]
    assert len(paths) >= 18
    post(asa, club, "leave")
    about(olga, club, ada, "remove")
    for person in (Person(), Person("Staff", is_staff=True, is_superuser=True), asa, ada):
        for path in [*paths, event.get_absolute_url()]:
            answers = person.client.get(path), person.client.post(path, {"on": 1})
            assert {answer.status_code for answer in answers} in ({404}, {404, 405}), path
            assert not any("The office" in answer.text for answer in answers)
    assert "The office" not in Person().page(score(olga, 200)).text
    assert "Olga" not in Person().client.get(club.invitation_path).text


def test_only_those_who_run_it_have_the_link_and_can_revoke_it(club, olga, asa):
    old = club.invitation_path
    assert not any(club.token in page(asa, club, part).text for part in ("", "members/"))
    assert [page(person, club, "qr.svg").status_code for person in (olga, asa)] == [200, 403]
    assert post(asa, club, "link", on=1).status_code == 403

    post(olga, club, "link", on=1)
    club.refresh_from_db()
    assert Person("Bo").client.post(old).status_code == 404
    assert club.invitation_path in page(olga, club, "manage/").text
    join(club, Person("Cy"))

    post(olga, club, "link", on=0)
    assert Person("Di").client.post(club.invitation_path).status_code == 404
    assert page(olga, club, "qr.svg").status_code == 404
    assert post(olga, club, "link", on="maybe").status_code == 400


def test_someone_removed_stays_out_until_allowed_back(club, olga, asa):
    event = make_event(olga, club, everyone=1)
    about(olga, club, asa, "remove")
    assert [row[1] for row in events.table(olga, event)] == ["Olga", "Ada"]
    assert events.inbox(asa) == []
    assert asa.client.post(club.invitation_path).status_code == 403

    about(olga, club, asa, "let-back")
    assert page(asa, club).status_code == 404
    join(club, asa)
    assert page(asa, club).status_code == 200


def test_someone_whom_the_owner_blocked_cannot_join(club, olga):
    bo = Person("Bo")
    Block.objects.create(blocker=olga.player, blocked=bo.player)
    assert bo.client.post(club.invitation_path).status_code == 403


def test_a_helper_runs_the_club_but_not_its_owner_or_helpers(club, olga, asa, ada):
    assert try_event(asa, club).status_code == 403
    assert about(olga, club, ada, "helper", on=1).status_code == 400
    bo = Person("Bo")
    join(club, bo)
    for helper in (asa, bo):
        about(olga, club, helper, "helper", on=1)

    event = make_event(olga, club, everyone=1)
    assert events.page(asa, event, "organise/").status_code == 200
    about(asa, club, ada, name="Ada L")
    assert "Ada L" in roles(olga, club)
    assert "Ada L" in [row[1] for row in events.table(olga, event)]
    for person in (olga, bo):
        for action in ("", "remove", "helper", "hand-on"):
            assert about(asa, club, person, action, on=0).status_code == 403
    assert post(asa, club, "close").status_code == 403

    about(olga, club, asa, "helper", on=0)
    assert page(asa, club, "manage/").status_code == 403


def test_the_owner_hands_it_on_before_leaving(club, olga, asa, ada):
    assert post(olga, club, "leave").status_code == 400
    assert about(olga, club, olga, "remove").status_code == 400
    assert about(olga, club, ada, "hand-on").status_code == 400
    about(olga, club, asa, "hand-on")
    assert roles(ada, club) == {"Ada": "Guest", "Olga": "Helper", "Åsa": "Owner"}
    post(olga, club, "leave")
    assert list(roles(ada, club)) == ["Ada", "Åsa"]
    assert club.stays.count() == 2


def test_one_clubs_owner_has_no_say_in_another(club, olga, asa):
    bo = Person("Bo")
    other = make(bo)
    make_event(olga, club, every="week")
    assert post(bo, other, f"members/{stay(club, asa).pk}/remove").status_code == 404
    post(bo, other, f"repeats/{club.series.get().pk}/stop")
    assert club.series.exists()


@pytest.mark.parametrize("by_staff", [False, True])
def test_closing_ends_its_events_and_its_link(club, olga, asa, by_staff):
    event = make_event(olga, club, every="week", everyone=1)
    if by_staff:
        staff = Person("edda", is_staff=True, is_superuser=True).client
        admin = f"/admin/clubs/club/{club.pk}/change/"
        assert club.token not in staff.get(admin).text
        staff.post(admin, {"name": "Renamed"})
        assert "Renamed" in page(asa, club).text
        staff.post(admin, {"name": "Renamed", "close_now": "on"})
        assert "Closed" in staff.get("/admin/clubs/club/?q=rena").text
    else:
        post(olga, club, "close")
    event.refresh_from_db()
    assert event.has_ended
    assert not club.series.exists()
    assert page(olga, club).status_code == 404
    assert asa.client.post(club.invitation_path).status_code == 404


def test_its_rules_are_linked_and_begin_its_events(club, olga, ada):
    assert post(olga, club, "rules", rules="maxi", house="bonus:x").status_code == 400
    post(olga, club, "rules", rules="classic,bonus:50")
    rules = page(ada, club).context["rules"]
    assert "The bonus is 50 points, not 35." in ada.client.get(rules["url"]).text
    assert page(olga, club, "events/new/").context["form"].chosen_value == "classic,bonus:50"


def test_limits(club, olga, asa, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEMBERS", 3)
    assert "room for 3 members" in Person("Bo").client.post(club.invitation_path).text
    monkeypatch.setattr(limits, "MAX_JOINED", 1)
    assert olga.client.post("/clubs/", {"name": "Another"}).status_code == 429
    assert asa.client.post(make(Person("Cy")).invitation_path).status_code == 429


def test_names_stay_text(olga, ada):
    club = make(olga, "<i>club</i>%s")
    join(club, **{"<i>x</i>": ada})
    make_event(olga, club, title="<i>cup</i>", every="week")
    parts = ("", "league/", "members/", "manage/", "events/new/", f"members/{stay(club, ada).pk}/")
    pages = [ada.page(score(ada, 200)), *(page(olga, club, part) for part in parts)]
    for shown in [*pages, Person().client.get(club.invitation_path), olga.client.get("/clubs/")]:
        assert "<i>" not in shown.text
        assert "&lt;i&gt;club" in shown.text


def test_the_last_place_goes_to_one_of_two(transactional_db, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEMBERS", 2)
    token = make(Person("Olga")).token

    def joiner(player):
        def call():
            try:
                return bool(joining.join(token, player))
            except Refusal:
                return False

        return call

    assert sorted(at_once(*(joiner(Person(name).player) for name in ("Bo", "Cy")))) == [False, True]
    assert Club.objects.get().stays.count() == 2
