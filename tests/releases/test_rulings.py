"""Release 0684e4f's three lists of rulings become one, and what it miscounted is counted again."""

import pytest

from accounts.models import Player, User
from leaderboards.models import RatedSeat, Result
from leaderboards.selectors import Career
from rulings.models import Ruling
from tests.releases.kept import path_of
from tests.releases.visiting import manage

pytestmark = pytest.mark.postgres_too


def id_of(label):
    return path_of(label).split("/")[2]


def test_every_ruling_comes_along(upgraded):
    fields = ("kind", "made_by", "reason", "lifted_by", "lift_reason")
    assert set(Ruling.objects.values_list(*fields)) == {
        ("void", "Mod", "Too good to be true", "", ""),
        ("void", "", "A fixed match", "", ""),
        ("void", "Keeper", "Played by a friend", "", ""),
        ("void", "Keeper", "Voided twice", "", ""),
        ("bar", "Keeper", "Uses a program", "", ""),
        ("void", "Edda", "Saw the dice", "", ""),
        ("void", "Edda", "Two browsers", "", ""),
        ("void", "Edda", "Looks odd", "Edda", "Was only lucky"),
        ("void", "Edda", "Asked a solver", "", ""),
    }
    assert Ruling.objects.in_force().count() == 8


def test_staff_can_do_what_they_could_and_no_more(upgraded):
    def on_rulings(name):
        held = User.objects.get(username=name).get_all_permissions()
        return {right.removeprefix("rulings.") for right in held if right.startswith("rulings.")}

    assert on_rulings("Edda") == {"view_ruling"}
    assert on_rulings("Mod") == {
        "view_ruling",
        "impose_void",
        "lift_void",
        "impose_bar",
        "lift_bar",
    }


def test_a_daily_that_was_voided_in_both_lists_is_restored_by_one_lifting(upgraded):
    voids = Ruling.objects.in_force().filter(game_key=id_of("first Daily of Rudy"))
    assert voids.count() == 2
    number = voids.get(reason="Voided twice").former_number
    upgraded.people["Mod"].post(f"/admin/leaderboards/void/{number}/delete/", post="yes")
    assert not voids.exists()


def test_what_was_miscounted_is_right_also_after_a_rebuild(upgraded):
    upgraded.run_the_releases_tasks()
    for _ in ("counted again", "rebuilt"):
        assert not RatedSeat.objects.filter(game=id_of("nobody threw")).exists()
        assert Result.objects.get(game=id_of("first Daily of Bo")).unranked == "void"
        cut_off = Result.objects.filter(unranked="day_closed")
        assert sorted(result.player.name for result in cut_off) == ["Anna", "Shy"]
        records = dict(Career(Player.objects.get(user__username="Åsa")).against_people())
        assert sum(records[None]) == 2
        manage("rebuild_stats")
