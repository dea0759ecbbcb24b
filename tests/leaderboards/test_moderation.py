from contextlib import contextmanager

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import transaction

from daily.models import Attempt
from games.models import Game
from leaderboards.models import Result
from leaderboards.selectors import Career
from leaderboards.services import counting
from rulings.models import Ruling
from tests.daily import support as daily
from tests.support.people import Person
from tests.support.races import interleave
from tests.support.results import (
    all_figures,
    count_all,
    finish,
    match,
    rating_of,
    really_play,
    score,
    seat_at_table,
    top,
    void,
)

pytestmark = pytest.mark.postgres_too

RULINGS = "/admin/rulings/ruling/"
VOIDS, BARS = f"{RULINGS}void/", f"{RULINGS}bar/"


@pytest.fixture
def staff(db):
    return Person("staff", is_staff=True, is_superuser=True).client


def test_voiding_a_game_and_restoring_it(members, staff):
    ada, bo, _ = members
    score(ada, 200), score(bo, 250)
    game = score(ada, 375)
    before = all_figures()
    link = f" http://localhost/games/{game.id}/ "
    assert staff.post(VOIDS, {"game": link, "reason": "Too good"}).status_code == 302
    count_all()
    assert top() == [(1, "Bo", 250), (2, "Ada", 200)]
    assert Career(ada.player).total.scores == {200: 1}
    assert "Voided: Too good" in ada.client.get("/players/Ada/").text
    assert "Too good" not in bo.client.get("/players/Ada/").text
    assert LogEntry.objects.get().change_message == "Too good"
    assert Ruling.objects.get().made_by == "staff"

    staff.post(f"{RULINGS}{Ruling.objects.get().pk}/change/", {"reason": "Just lucky"})
    count_all()
    assert all_figures() == before


def test_voiding_a_match_rates_later_ones_as_if_it_never_was(members, staff):
    ada, bo, cy = members
    fixed = match(ada, bo)
    match(bo, cy)
    staff.post(VOIDS, {"game": fixed.id, "reason": "Fixed"})
    count_all()
    assert rating_of(ada) is None
    assert rating_of(bo)[0] - 1500 == pytest.approx(1500 - rating_of(cy)[0])
    followed = all_figures()
    counting.rebuild()
    assert all_figures() == followed


def test_a_void_leaves_the_rating_to_a_task(members, staff, django_capture_on_commit_callbacks):
    ada, bo, cy = members
    fixed = match(ada, bo)
    match(bo, cy)
    before = all_figures()
    with django_capture_on_commit_callbacks() as queued:
        staff.post(VOIDS, {"game": fixed.id, "reason": "Fixed"})
    assert all_figures() == before
    push, *tasks = queued
    assert [(game.id, game.version) for game in push.args] == [(fixed.id, fixed.version + 1)]
    work = [task.args[1] for task in tasks if task.args[0] == "core.work"]
    assert work == ["count", "review"]


@pytest.mark.postgres_only
def test_a_void_made_while_its_game_is_being_counted_is_not_lost(transactional_db):
    game = finish(seat_at_table(Person("Ada")), 200, count=False)

    @contextmanager
    def half_counted():
        with transaction.atomic():
            yield counting.COUNTING.do_now(game.id)

    interleave(half_counted(), lambda: void(game), lambda _: None)
    count_all()
    assert top() == []


def test_barring_a_player_and_lifting_the_bar(members, staff):
    ada, bo, _ = members
    match(ada, bo)
    opponent = rating_of(bo)
    staff.post(BARS, {"player": " ADA ", "reason": "A solver"})
    score(ada, 300)
    counting.rebuild()
    assert top() == [(1, "Bo", 180)]
    assert rating_of(bo) == opponent
    assert "Ada" not in bo.client.get("/leaderboards/").text
    assert "Their reason: A solver" in ada.client.get("/leaderboards/").text

    staff.post(f"{RULINGS}{Ruling.objects.get().pk}/change/", {"reason": "Just good"})
    assert top() == [(1, "Ada", 300), (2, "Bo", 180)]


def test_the_dailys_board_follows_both_rulings(members, staff):
    games = [daily.finish(member) for member in members]
    staff.post(BARS, {"player": "Ada", "reason": "A solver"})
    staff.post(VOIDS, {"game": games[1].id, "reason": "A second browser"})
    assert list(Attempt.objects.ranked().values_list("game", flat=True)) == [games[2].id]


def test_a_ruling_needs_a_reason_and_something_to_rule_on(members, staff):
    ended, running = score(members[0], 200), seat_at_table(members[0])
    staff.post(VOIDS, {"game": score(members[1], 100).id, "reason": "Once"})
    refused = [
        (VOIDS, {"game": ended.id, "reason": "  "}, "Please give a reason"),
        (VOIDS, {"game": ended.id, "reason": "x" * 301}, "at most 300"),
        (VOIDS, {"game": running.id, "reason": "x"}, "has ended"),
        (VOIDS, {"game": "nothing", "reason": "x"}, "no game"),
        (VOIDS, {"game": "a\0", "reason": "x"}, "Null characters"),
        (VOIDS, {"game": Ruling.objects.get().game_key, "reason": "x"}, "voided already"),
        (BARS, {"player": "nobody", "reason": "x"}, "No member"),
    ]
    for path, fields, words in refused:
        assert words in staff.post(path, fields).text
    assert Ruling.objects.count() == 1


def test_results_lead_to_the_rulings_forms(members, staff):
    game = score(members[0], 200)
    page = staff.get("/admin/leaderboards/result/", {"q": "ada", "mode__exact": "solo"}).text
    for link, value in [(f"{VOIDS}?game=", game.id), (f"{BARS}?player=", "Ada")]:
        assert link + value in page
        assert f'value="{value}"' in staff.get(link + value).text


def test_staff_without_the_permission_cannot_rule(members):
    viewer = Person("viewer", is_staff=True)
    viewer.user.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    fields = {"game": score(members[0], 200).id, "reason": "x"}
    lifting = f"{RULINGS}{void(score(members[0], 100)).pk}/change/"
    for path in (VOIDS, BARS, lifting, "/admin/leaderboards/void/add/"):
        assert viewer.client.post(path, fields | {"player": "Ada"}).status_code == 403


def test_the_admin_shows_nothing_of_a_games_dice(members, staff):
    game = really_play(members[0], mode="daily")
    result = f"leaderboards/result/{Result.objects.get().pk}/change/"
    for path in (
        "games/game/",
        f"games/game/?q={game.id}",
        f"games/game/{game.id}/change/",
        result,
    ):
        page = staff.get(f"/admin/{path}").text
        assert game.id in page
        assert not [word for word in (game.secret, "napshot", "full_house", "keep") if word in page]
    for query in (
        "games/game/?secret__startswith=a",
        "games/game/?snapshot__turn__dice__0=1",
        "games/game/?moves__entry__dice__0=1",
        "rulings/ruling/?player__seats__game__secret__startswith=a",
    ):
        assert staff.get(f"/admin/{query}").status_code == 400


def test_the_admin_cannot_change_or_delete_a_game(members, staff):
    game = score(members[0], 200)
    for path in ("add/", f"{game.id}/change/", f"{game.id}/delete/"):
        assert staff.post(f"/admin/games/game/{path}", {"post": "yes"}).status_code == 403
    chosen = {"action": "delete_selected", "_selected_action": game.id, "post": "yes"}
    staff.post("/admin/games/game/", chosen)
    assert Game.objects.get().version == game.version
