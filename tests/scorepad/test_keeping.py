"""Starting pads, who they belong to, and how long they last."""

from datetime import timedelta

import pytest
from celery import current_app
from django.utils import timezone

from accounts import hooks
from accounts.models import Player
from scorepad import tasks
from scorepad.models import ScorePad
from tests.scorepad.support import post, start_pad
from tests.support.people import Person


def test_browsing_stores_nothing(client, db):
    for path in ("/scorepad/", "/scorepad/blank/maxi/"):
        assert client.get(path).status_code == 200
    assert client.get("/scorepad/blank/chess/").status_code == 404
    assert not Player.objects.exists()


def test_names_are_tidied_stay_text_and_are_offered_next_time(ada):
    pad = start_pad(ada, "maxi", ["", "  Ada ", "\u202e", "<b>Bo</b>"])
    assert pad.names == ["Ada", "<b>Bo</b>"]
    for path in ("/scorepad/", pad.get_absolute_url()):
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


def test_one_address_may_start_sixty_pads_an_hour(ada, bo, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    for _ in range(60):
        pad = start_pad(ada)
    fields = {"rules": "classic", "name_1": "Bo"}
    assert bo.client.post("/scorepad/", fields).status_code == 429
    assert post(ada, pad, "again").status_code == 429
    assert bo.client.post("/scorepad/", fields, REMOTE_ADDR="192.0.2.1").status_code == 302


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


def test_a_guests_pads_join_their_account_its_download_and_its_deletion(ada, bo, pad):
    post(ada, pad, "write", cell="1:sixes", points=18)
    guest, idle, member = ada.player, bo.player, Person("cy")
    spared = {p for rule in hooks.worth_keeping for p in Player.objects.filter(rule())}
    assert (guest in spared, idle in spared) == (True, False)
    assert [name for listed in hooks.belongings for name in listed(guest)] == ["1 score pad"]

    hooks.guest_merging.send(Player, guest=guest, member=member.player)
    assert post(member, pad, "write", cell="0:ones", points=1).status_code == 302
    assert hooks.exports["score_pads"](member.player)[0]["totals"] == [1, 18]
    member.user.delete()
    assert not ScorePad.objects.exists()
