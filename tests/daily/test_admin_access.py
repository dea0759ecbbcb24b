"""Daily editors can run the Daily, and nothing else."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.urls import reverse

from daily.models import Attempt, Challenge
from tests.daily.support import MONDAY, TUESDAY, result
from tests.support.people import Person


@pytest.fixture
def pages(db):
    attempt = result("Al", 200)
    days = [
        "",
        "2027-04/",
        "schedule/",
        "rota/",
        "dashboard/",
        f"{MONDAY}/",
        f"{MONDAY}/results.csv",
    ]
    paths = ["attempt/", f"attempt/{attempt.pk}/change/", "pulse/"]
    paths += [f"challenge/{day}" for day in days]
    return ["/admin/rulings/ruling/", *(f"/admin/daily/{path}" for path in paths)]


def statuses(person, paths):
    return {person.client.get(path).status_code for path in paths}


def test_the_group_is_there_after_migrate(editor):
    assert editor.user.get_all_permissions() == {
        "daily.view_challenge",
        "daily.change_challenge",
        "daily.view_attempt",
        "daily.void_attempt",
        "rulings.view_ruling",
        "daily.view_pulse",
    }


def test_the_pages_are_for_editors_only(pages, editor, ada, asa):
    assert statuses(editor, pages) == {200}
    assert statuses(ada, pages) == statuses(asa, pages) == {302}
    assert statuses(Person("other", is_staff=True), pages) == {403}


def test_an_editor_reaches_no_other_part_of_the_admin(editor):
    models = [model._meta for model in admin.site._registry]
    others = [meta for meta in models if meta.app_label not in ("daily", "rulings")]
    lists = [reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist") for meta in others]
    ruling_on_any_game = ["/admin/rulings/ruling/void/", "/admin/rulings/ruling/bar/"]
    assert statuses(editor, lists + ruling_on_any_game) == {403}


def test_nothing_can_be_added_or_deleted(editor):
    attempt = result("Al", 200)
    for path in (f"attempt/{attempt.pk}/delete/", "attempt/add/", "challenge/1/delete/"):
        assert editor.client.post(f"/admin/daily/{path}", {"post": "yes"}).status_code == 404
    action = {"action": "delete_selected", "_selected_action": attempt.pk, "post": "yes"}
    editor.client.post("/admin/daily/attempt/", action)
    assert Attempt.objects.exists()


def test_someone_who_may_only_look_changes_nothing(db):
    attempt, viewer = result("Al", 200), Person("viewer", is_staff=True)
    viewer.user.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    fields = {"first_day": TUESDAY, "title": "Mine", "act": "void", "reason": "Because"}
    plans = (f"challenge/{page}" for page in (TUESDAY, "schedule", "rota"))
    for path in (*plans, f"attempt/{attempt.pk}/change"):
        assert viewer.client.post(f"/admin/daily/{path}/", fields).status_code == 403
    assert Challenge.objects.count() == Attempt.objects.counted().count() == 1
