from pathlib import Path

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from rewards.models import Clip, Feature
from rewards.serving import MAX_CLIP_BYTES
from tests.accounts.members import untouched_form
from tests.rewards.support import CLIPS, MP4, WEBM, add_clip, padded_mp4
from tests.support.people import Person

LIST = "/admin/rewards/clip/"


@pytest.fixture
def boss(db):
    return Person("boss", is_staff=True, is_superuser=True).client


def upload(client, content=None, name="clip.mp4", page="add/", **fields):
    file = SimpleUploadedFile(name, content or MP4.read_bytes())
    return client.post(LIST + page, {"title": "Lily pads", "file": file} | fields)


def test_the_name_and_the_length_follow_the_content(boss):
    upload(boss, WEBM.read_bytes(), "../page.html", sponsor_url=" pond.example/pads ")
    clip = Clip.objects.get()
    assert clip.video_url.endswith(".webm")
    assert Path(clip.file.path).read_bytes() == WEBM.read_bytes()
    assert (clip.seconds, clip.sponsor_url) == (2, "https://pond.example/pads")


def test_a_title_and_a_video_are_enough(boss):
    upload(boss, **untouched_form(boss.get(LIST + "add/")) | {"title": "Lily pads"})
    assert Clip.objects.values_list("title", "seconds", "sponsor_url").get() == ("Lily pads", 2, "")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"content": b"GIF89a and so on"}, "not an MP4 or WebM"),
        ({"content": (CLIPS / "quicktime.mov").read_bytes()}, "Convert it to MP4"),
        ({"seconds": 3}, "at 2.0 seconds"),
        ({"seconds": 0}, "greater than or equal to 1"),
        ({"seconds": "many"}, "whole number"),
        ({"sponsor_url": "javascript:alert(1)"}, "valid URL"),
        ({"first_day": "2030-05-02", "last_day": "2030-05-01"}, "before the first"),
    ],
)
def test_a_bad_clip_is_refused_with_the_reason(boss, fields, reason):
    assert reason in upload(boss, **fields).text
    assert not Clip.objects.exists()


def test_a_stored_clip_that_would_now_be_refused_can_still_be_edited(boss):
    clip = add_clip(seconds=1)
    Path(clip.file.path).write_bytes((CLIPS / "ten-bit.mp4").read_bytes())
    page = f"{LIST}{clip.pk}/change/"
    assert "at 2.0 seconds" in boss.post(page, {"title": "Renamed", "seconds": 3}).text
    boss.post(page, {"title": "Renamed"})
    assert Clip.objects.values_list("title", "seconds").get() == ("Renamed", 2)
    Path(clip.file.path).unlink()
    assert "Give a length" in boss.post(page, {"title": "Lost"}).text


def test_a_clip_over_the_size_limit_is_refused(boss):
    response = upload(boss, padded_mp4(MAX_CLIP_BYTES + 1))
    assert response.context["adminform"].errors == {"file": ["A clip may be at most 20 MB."]}


def test_a_file_stays_until_it_is_replaced_or_deleted(boss, django_capture_on_commit_callbacks):
    clip = add_clip()
    first = Path(clip.file.path)
    with django_capture_on_commit_callbacks(execute=True):
        boss.post(f"{LIST}{clip.pk}/change/", {"title": "Renamed"})
    assert (Clip.objects.get().title, first.exists()) == ("Renamed", True)
    with django_capture_on_commit_callbacks(execute=True):
        upload(boss, page=f"{clip.pk}/change/")
    second = Path(Clip.objects.get().file.path)
    assert (first.exists(), second.read_bytes()) == (False, MP4.read_bytes())
    with django_capture_on_commit_callbacks(execute=True):
        boss.post(f"{LIST}{clip.pk}/delete/", {"post": "yes"})
    assert not second.exists()


@pytest.mark.parametrize("old_length", [1, 30])
@pytest.mark.parametrize("in_browser", [True, False])
def test_a_new_video_brings_its_own_length(boss, old_length, in_browser):
    page = f"{add_clip(seconds=old_length).pk}/change/"
    fields = untouched_form(boss.get(LIST + page)) if in_browser else {"seconds": old_length}
    assert "Length in seconds: 2." in boss.get(upload(boss, page=page, **fields).url).text
    clip = Clip.objects.get()
    assert (clip.seconds, Path(clip.file.path).read_bytes()) == (2, MP4.read_bytes())


@pytest.mark.parametrize("mistake", [{"seconds": 9}, {"title": ""}, {"content": b"GIF89a"}])
def test_a_refused_replacement_is_not_saved_without_its_video(boss, mistake):
    old = add_clip(seconds=30)
    page, corrected = f"{old.pk}/change/", {"seconds": 1, "title": "New"}
    refused = upload(boss, page=page, **untouched_form(boss.get(LIST + page)) | mistake)
    assert old.video_url in refused.text
    again = boss.post(LIST + page, untouched_form(refused) | corrected)
    assert "The new video is not saved yet" in again.text
    assert Clip.objects.values_list("file", "seconds").get() == (old.file.name, 30)
    assert upload(boss, page=page, **untouched_form(again)).status_code == 302
    clip = Clip.objects.get()
    assert (clip.title, clip.seconds, clip.video_url[-4:]) == ("New", 1, ".mp4")


def test_a_page_that_lay_open_changes_only_what_was_changed_on_it(boss):
    page = f"{LIST}{add_clip(first_day='2030-05-02').pk}/change/"
    stale = untouched_form(boss.get(page))
    Clip.objects.update(is_paused=True, seconds=1, first_day=None)
    boss.post(page, stale | {"title": "New"})
    kept = Clip.objects.values_list("title", "is_paused", "seconds", "first_day").get()
    assert kept == ("New", True, 1, None)


def test_the_list_shows_views_and_completions(boss):
    add_clip(views=8, completions=6)
    page = boss.get(LIST).text
    for cell in ("Views: </span>8<", "Completions: </span>6<", ">75%<", ">Showing<"):
        assert cell in page


def test_the_switch(boss):
    page = boss.get("/admin/rewards/feature/").url
    boss.post(page, {})
    assert not Feature.objects.get().is_on
    boss.post(page, {"is_on": "on"})
    assert Feature.objects.get().is_on


def test_staff_who_may_only_look_change_nothing(db):
    staff, clip = Person("staff", is_staff=True), add_clip()
    staff.user.user_permissions.add(Permission.objects.get(codename="view_clip"))
    assert clip.video_url in staff.client.get(f"{LIST}{clip.pk}/change/").text
    assert upload(staff.client).status_code == 403
    assert staff.client.get("/admin/rewards/feature/").status_code == 403
