import json

import pytest
from django.core.serializers.json import DjangoJSONEncoder

from accounts import services as accounts
from accounts.models import User
from games.models import Mode
from leaderboards.ownership import export
from leaderboards.selectors import Career
from leaderboards.services import counting
from tests.support.people import Person
from tests.support.results import all_figures, count_all, finish, match, score, seat_at_table, top

pytestmark = pytest.mark.postgres_too


def assert_as_rebuilt():
    kept = all_figures()
    counting.rebuild()
    assert all_figures() == kept


def test_signing_up_claims_a_guests_places(members, ada):
    score(members[0], 150), score(ada, 200)
    accounts.create_member_player(user=User.objects.create_user("Di"), guest=ada.player)
    assert top("today") == [(1, "Di", 200), (2, "Ada", 150)]
    assert_as_rebuilt()


def test_merging_brings_results_and_opponents_along(members, ada):
    member, rival, _ = members
    score(member, 150), match(ada, rival)
    finish(seat_at_table(ada), 260, count=False)
    accounts.merge(guest=ada.player, member=member.player)
    assert top() == [(1, "Ada", 220), (2, "Bo", 180)]
    count_all()
    assert Career(member.player).total.scores == {150: 1, 220: 1, 260: 1}
    assert Career(rival.player).against_people() == [(member.player, (0, 0, 1))]
    assert_as_rebuilt()


def test_a_guest_who_played_the_account_brings_no_second_result(members, ada):
    member, rival, _ = members
    finish(seat_at_table(ada, member, rival, mode=Mode.ONLINE), 300, 200, 100)
    accounts.merge(guest=ada.player, member=member.player)
    assert top() == [(1, "Ada", 200), (2, "Bo", 100)]
    assert Career(member.player).against_people() == [(rival.player, (1, 0, 0)), (None, (0, 0, 1))]
    assert_as_rebuilt()


def test_a_deleted_member_leaves_the_boards_and_others_move_up(members):
    ada, bo, _ = members
    match(ada, bo), score(ada, 300)
    accounts.delete_player(ada.player)
    assert top() == [(1, "Bo", 180)]
    assert Career(bo.player).total.counts["games"] == 1
    assert_as_rebuilt()


def test_a_member_deleted_in_the_admin_leaves_the_boards(members):
    ada, bo, _ = members
    match(ada, bo)
    staff = Person("staff", is_staff=True, is_superuser=True)
    staff.client.post(f"/admin/accounts/user/{ada.user.pk}/delete/", {"post": "yes"})
    assert top() == [(1, "Bo", 180)]
    assert_as_rebuilt()


def test_a_new_name_is_on_the_boards_at_once(members):
    score(members[0], 200)
    accounts.rename(player=members[0].player, name="Di")
    assert top() == [(1, "Di", 200)]


def test_the_download_holds_the_statistics(members):
    game = match(*members[:2])
    data = json.loads(json.dumps(export(members[0].player), cls=DjangoJSONEncoder))
    assert data["tallies"][0]["scores"] == {"220": 1}
    assert {"board": "classic:all", "value": 220, "game": game.id} in data["boards"]
    assert data["ratings"][0]["mu"] > 1500


def head_to_head(person):
    rows = person.client.get("/me/", follow=True).context["head_to_head"]
    return [(row.name, *row.record) for row in rows]


def test_a_deleted_members_games_stay_in_the_opponents_head_to_head(members):
    ada, bo, cy = members
    match(ada, bo), match(cy, bo), match(bo, cy)
    accounts.delete_player(ada.player)
    assert head_to_head(bo) == [("Cy", 1, 0, 1), ("A former player", 0, 0, 1)]
    accounts.delete_player(cy.player)
    assert head_to_head(bo) == [("Former players", 1, 0, 2)]
    assert_as_rebuilt()


def test_no_two_opponents_read_alike(members):
    for name in ("Anna", "anna", "", ""):
        guest = Person()
        accounts.name_guest(guest.player, name)
        match(members[0], guest)
    names = [name for name, *_ in head_to_head(members[0])]
    assert names == ["Anna (guest) (1)", "anna (guest) (2)", "A guest (3)", "A guest (4)"]


def test_a_renamed_members_old_address_leads_to_the_new_one(members):
    accounts.rename(player=members[0].player, name="Di")
    response = members[1].client.get("/players/ADA/", {"mode": "solo"})
    assert (response.status_code, response.url) == (302, "/players/Di/?mode=solo")
    assert members[1].client.get("/players/di/").status_code == 200
