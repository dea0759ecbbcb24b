"""Starting pads, who they belong to, and how long they last."""

import json
from datetime import timedelta

import pytest
from celery import current_app
from django.utils import timezone

from accounts.models import Player
from pages.personal_data.purge import purge_idle_guests
from scorepad import services, tasks
from scorepad.models import ScorePad
from tests.accounts.members import PASSWORD, delete_account, sign_in, sign_up
from tests.scorepad.support import post, start_pad, stored
from tests.support.people import Person

pytestmark = pytest.mark.postgres_too


def test_browsing_stores_nothing(client, db):
    for path in ("/scorepad/", "/scorepad/blank/maxi/"):
        assert client.get(path).status_code == 200
    assert client.get("/scorepad/blank/chess/").status_code == 404
    assert not Player.objects.exists()


def test_names_are_tidied_stay_text_and_are_offered_next_time(ada):
    pad = start_pad(ada, "maxi", ["", "  Ada ", "\u202e", "<b>Bo</b>"])
    assert pad.names == ["Ada", "<b>Bo</b>"]
    assert "<b>Bo</b>" not in ada.client.get(pad.get_absolute_url()).text
    for path in ("/scorepad/", f"{pad.get_absolute_url()}names/"):
        page = ada.client.get(path).text
        assert 'value="&lt;b&gt;Bo&lt;/b&gt;"' in page
        assert "<b>Bo</b>" not in page


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name_1": " "}, "at least one name"),
        ({"name_1": "x" * 21}, "at most 20 characters"),
        ({"name_1": "Ada", "rules": "chess"}, "one of the score sheets"),
    ],
)
def test_a_bad_start_is_refused_and_the_form_kept(client, db, fields, reason):
    response = client.post("/scorepad/", {"rules": "classic"} | fields)
    assert response.status_code == 400
    assert reason in response.text
    assert f'value="{fields["name_1"]}"' in response.text
    assert not Player.objects.exists()


def test_one_address_may_start_three_hundred_pads_an_hour(ada, bo, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    for _ in range(299):
        services.CREATING.spend("127.0.0.1")
    pad = start_pad(ada)
    fields = {"rules": "classic", "name_1": "Bo"}
    assert bo.client.post("/scorepad/", fields).status_code == 429
    assert post(ada, pad, "again").status_code == 429
    assert bo.client.post("/scorepad/", fields, REMOTE_ADDR="192.0.2.1").status_code == 302


def test_one_keeper_may_start_a_hundred_pads_a_day(ada, bo, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    keeper = ada.player
    for _ in range(99):
        services.create(keeper=keeper, rules_key="classic", names=["Ada"])
    pad = start_pad(ada)
    refused = ada.client.post("/scorepad/", {"rules": "classic", "name_1": "Mormor"})
    assert (refused.status_code, "Try tomorrow" in refused.text) == (429, True)
    assert 'value="Mormor"' in refused.text
    assert post(ada, pad, "again").status_code == 429
    assert post(ada, pad, "write", cell="0:ones", points=1).status_code == 302
    start_pad(bo)
    time_machine.shift(timedelta(days=1))
    start_pad(ada)


def test_old_and_unused_pads_are_purged_on_a_schedule(ada, time_machine):
    used, _unused = start_pad(ada), start_pad(ada)
    post(ada, used, "write", cell="0:ones", points=1)
    start = timezone.now()
    for days, count in [(1, 2), (3, 1), (89, 1), (91, 0)]:
        time_machine.move_to(start + timedelta(days=days))
        tasks.purge_old_pads()
        assert ScorePad.objects.count() == count
    current_app.finalize()
    scheduled = [entry["task"] for entry in current_app.conf.beat_schedule.values()]
    assert tasks.purge_old_pads.name in scheduled


def test_signing_up_brings_the_guests_pads(ada, pad):
    assert ada.client.get("/accounts/signup/").context["belongings"] == ["1 score pad"]
    sign_up(ada, "Ada")
    assert stored(pad).keeper.name == "Ada"
    assert post(ada, pad, "write", cell="0:ones", points=1).status_code == 302


def test_a_guests_pads_join_their_account_its_download_and_its_deletion(ada, pad):
    post(ada, pad, "write", cell="1:sixes", points=18)
    member = Person("Cy", password=PASSWORD)
    assert sign_in(ada, "Cy", follow=True).context["belongings"] == ["1 score pad"]
    ada.client.post("/accounts/guest-games/")
    assert post(member, pad, "write", cell="0:ones", points=1).status_code == 302

    download = json.loads(member.client.get("/accounts/download/everything.json").getvalue())
    assert [exported["totals"] for exported in download["score_pads"]] == [[1, 18]]
    delete_account(member)
    assert not ScorePad.objects.exists()


def test_a_pad_spares_its_guest_the_early_purge(ada, bo, pad, time_machine):
    keeper, _empty_handed = ada.player, bo.player
    time_machine.move_to(timezone.now() + timedelta(days=31))
    purge_idle_guests()
    assert list(Player.objects.all()) == [keeper]
    time_machine.shift(timedelta(days=365))
    purge_idle_guests()
    assert not ScorePad.objects.exists()


def test_the_pad_under_way_is_offered_first_and_listed_once(ada):
    earlier, latest = start_pad(ada), start_pad(ada)
    carry_on, _, others = ada.client.get("/scorepad/").text.partition('id="your-pads"')
    assert (latest.pk in carry_on, latest.pk in others) == (True, False)
    assert (earlier.pk in carry_on, earlier.pk in others) == (False, True)
