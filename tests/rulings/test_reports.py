import json

import pytest
from django.contrib.auth.models import Permission

from rulings.models import Report
from tests.accounts.members import PASSWORD, delete_account, sign_in_and_merge
from tests.support.people import Person

pytestmark = pytest.mark.django_db
QUEUE = "/admin/rulings/report/"


@pytest.fixture
def boss():
    return Person("boss", is_staff=True, is_superuser=True)


def report(by, name, complaint="name", **fields):
    return by.client.post(f"/players/{name}/report/", {"complaint": complaint, **fields})


def complaints():
    return sorted(Report.objects.values_list("complaint", flat=True))


def test_a_report_reaches_staff_as_text_with_rename_and_bar_beside_it(ada, boss):
    rude = Person("Rude")
    thanks = ada.client.get(report(ada, "rude", note=" <i>Look</i> ").url)
    assert "is with the site’s staff" in thanks.text
    assert "1 report waits" in boss.client.get("/admin/").text

    queue = boss.client.get(QUEUE).text
    assert "<bdi>&lt;i&gt;Look&lt;/i&gt;</bdi>" in queue
    assert f"/admin/accounts/player/{rude.player.pk}/rename/" in queue
    assert "/admin/rulings/ruling/bar/?player=Rude" in queue


def test_a_new_name_and_a_bar_close_what_they_answer(ada, boss):
    rude = Person("Rude")
    for complaint in ("name", "name", "cheating", "pestering"):
        report(ada, "Rude", complaint)
    assert complaints() == ["cheating", "name", "pestering"]

    rename = f"/admin/accounts/player/{rude.player.pk}/rename/"
    boss.client.post(rename, {"name": "Polite", "reason": "Reported"})
    assert complaints() == ["cheating", "pestering"]
    boss.client.post("/admin/rulings/ruling/bar/", {"player": "Polite", "reason": "Reported"})
    assert complaints() == ["pestering"]


def test_closing_leaves_a_report_that_came_since(ada, bo, boss):
    Person("Rude")
    report(ada, "Rude")
    shown = Report.objects.get().pk
    report(bo, "Rude", "cheating")

    clerk = Person("clerk", is_staff=True)
    clerk.user.user_permissions.add(Permission.objects.get(codename="view_report"))
    assert clerk.client.post(QUEUE, {"report": shown}).status_code == 403
    boss.client.post(QUEUE, {"report": shown})
    assert complaints() == ["cheating"]
    assert "dealt with meanwhile" in boss.client.post(QUEUE, {"report": shown}, follow=True).text


def test_a_guest_is_reported_from_the_table_and_stays_so_as_a_member(ada, bo):
    game, third = ada.start("online", players=3), Person()
    bo.post(game, "join", name="Rude")
    third.post(game, "join", name="Cy")
    at_table = f"{game.get_absolute_url()}report/"
    ada.client.post(at_table, {"who": ada.player.pk, "complaint": "name"})
    assert not Report.objects.exists()
    ada.client.post(at_table, {"who": bo.player.pk, "complaint": "name"})

    asa = Person("Åsa", password=PASSWORD)
    sign_in_and_merge(bo)
    assert list(Report.objects.values_list("subject", "name", "game")) == [
        (asa.player.pk, "Rude", game.pk)
    ]


def test_nobody_reports_themselves_or_more_than_ten_a_day():
    ada = Person("Ada")
    Person("Rude")
    assert report(ada, "Ada").status_code == 400
    assert [report(ada, "Rude").status_code for _ in range(11)] == [302] * 10 + [429]


def test_a_report_is_its_senders_data_and_is_kept_from_its_subject():
    ada, rude = Person("Ada", password=PASSWORD), Person("Rude")
    report(ada, "Rude", note="Look")

    def download(person):
        pieces = person.client.get("/accounts/download/everything.json").streaming_content
        return json.loads(b"".join(pieces))["reports"]

    assert [(made["name"], made["note"]) for made in download(ada)] == [("Rude", "Look")]
    assert download(rude) == []
    delete_account(ada)
    assert not Report.objects.exists()
