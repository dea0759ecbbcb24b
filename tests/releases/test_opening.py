"""What was stored with release 0684e4f opens whole."""

import json
from datetime import timedelta

import httpx
import pytest
from django.core import mail

from rewards.serving import with_clips
from tests.releases import corrections, kept
from tests.releases.comparing import GONE, board_in, differences, table_in, totals_on
from tests.releases.kept import ANSWERS, EVERYTHING, GAMES, GAMES_CSV, LINKS, RECORDS, path_of
from tests.releases.visiting import Visitor, manage, verify, words_of
from tests.rewards.support import WEBM
from tests.support.loops import run_in_own_loop
from yatzy_site.celery import app

pytestmark = pytest.mark.postgres_too


def changes(site, is_wanted, parse):
    """Today's values where they differ from the release's, at the paths that are wanted."""
    site.run_the_releases_tasks()
    asked = [(name, path) for name in ANSWERS for path in ANSWERS[name] if is_wanted(path)]
    assert asked
    found = {}
    for name, path in asked:
        (status, text), response = ANSWERS[name][path], site.people[name].get(path)
        assert response.status_code == status, (name, path)
        if status == 200:
            old, new = (parse(path, labelled(it)) for it in (text, response.getvalue().decode()))
            assert old, path
            found |= differences(old, new, f"{name} {labelled(path)} ")
    return {where: new for where, (_old, new) in found.items()}


def labelled(text):
    for label, game in GAMES.items():
        text = text.replace(game["path"].split("/")[2], label.replace(",", ""))
    return text


def test_records_and_reviews_are_the_releases(upgraded):
    found = changes(upgraded, lambda path: "/api/" in path, lambda _, text: json.loads(text))
    assert found == corrections.RECORDS


def test_downloads_are_the_releases(upgraded):
    def parse(path, text):
        if path == EVERYTHING:
            return json.loads(text)
        return table_in(text, *(["id", "name"] if path == GAMES_CSV else ["Player", "Score"]))

    found = changes(upgraded, lambda path: path.endswith((".json", ".csv")), parse)
    assert found == corrections.DOWNLOADS


def test_boards_and_pads_are_the_releases(upgraded):
    def parse(path, page):
        return totals_on(page) if "scorepad" in path else board_in(page)

    pages = ("/daily/", "/leaderboards/", "/scorepad/")
    assert changes(upgraded, lambda path: path.startswith(pages), parse) == corrections.BOARDS


def test_a_difference_would_be_noticed():
    old = {"total": 1, "seats": [{"id": "a", "luck": 0.5}], "moves": [1, 2], "bot": None}
    assert differences(old, old | {"new": 1, "seats": [{"id": "a", "luck": 0.5, "new": 1}]}) == {}
    assert differences(
        old, {"total": True, "seats": [{"id": "a", "luck": 0.6}], "moves": [1, 2, 3]}
    ) == {
        "/total": (1, True),
        "/seats/a/luck": (0.5, 0.6),
        "/moves/2": (GONE, 3),
        "/bot": (None, GONE),
    }


def test_the_releases_records_pass_verify(tmp_path):
    with_secret = [record for record in RECORDS.values() if record["secret"]]
    assert len(with_secret) > 40
    for record in with_secret:
        verify(record, tmp_path)


def test_every_page_opens_for_its_owner(upgraded):
    for label, record in RECORDS.items():
        for page in ["", "check/", *["review/"] * (record["status"] == "finished")]:
            upgraded.reader_of(label).read(path_of(label) + page)
    for person in upgraded.people.values():
        for page in ("/", "/me/", "/daily/", "/daily/2026-12-22/", "/scorepad/"):
            person.read(page)


def test_the_clip_is_offered_and_served(upgraded):
    assert LINKS["clip"] in upgraded.people["Cy"].read(path_of("half: clip") + "extra-roll/")
    client = httpx.AsyncClient(transport=httpx.ASGITransport(with_clips(None)))
    clip = run_in_own_loop(client.get(f"http://localhost{LINKS['clip']}"))
    assert (clip.headers["Content-Type"], clip.content) == ("video/webm", WEBM.read_bytes())


def test_members_sign_in_and_keep_their_choices(upgraded):
    for login, name in (("ASA@example.org", "Åsa"), ("Bo", "Bo"), ("rudy", "Lily")):
        device = Visitor()
        device.post("/accounts/login/", login=login, password=kept.SITE["password"])
        assert json.loads(device.read(EVERYTHING))["account"]["name"] == name
    gone = {"login": "Gone", "password": kept.SITE["password"]}
    assert Visitor().client.post("/accounts/login/", gone).status_code == 200
    assert '<html lang="fi"' in upgraded.people["Shy"].read("/")
    shys_game = path_of("solo forced-scandinavian")
    assert shys_game in upgraded.people["Shy"].read("/players/Shy/")
    assert shys_game not in upgraded.people["anyone"].read("/players/Shy/")


def test_mailed_links_still_work_and_reminders_still_go(upgraded):
    bo, device = upgraded.people["Bo"], Visitor()
    bo.post(LINKS["confirm bo@example.org"])
    [address] = json.loads(bo.read(EVERYTHING))["account"]["email_addresses"]
    assert (address["email"], address["verified"]) == ("bo@example.org", True)
    form = device.get(LINKS["reset asa@example.org"]).url
    device.post(form, password1="tadpole soup 99", password2="tadpole soup 99")
    assert json.loads(device.read(EVERYTHING))["account"]["name"] == "Åsa"

    mail.outbox.clear()
    upgraded.clock.shift(timedelta(hours=2))
    upgraded.work("games.send_reminders")
    [reminder] = mail.outbox
    assert reminder.to == ["asa@example.org"]
    assert path_of("half: days") in reminder.body


def test_rulings_hold_and_staff_keep_their_powers_and_their_log(upgraded):
    people, solo_games = upgraded.people, "/players/Bo/?mode=solo"
    assert "Too good to be true" in people["Bo"].read(solo_games)
    assert "Too good to be true" not in people["Cy"].read(solo_games)
    assert "Friday 25 December 2026" in people["Edda"].read("/admin/")
    assert "Rude" in people["Keeper"].read("/admin/accounts/player/5/history/")
    assert "Saw the dice" in people["Edda"].read("/admin/daily/ruling/")
    assert "A fixed match" in people["Mod"].read("/admin/leaderboards/void/")
    assert people["Edda"].get("/admin/accounts/user/").status_code == 403
    assert people["Mod"].get("/admin/daily/challenge/").status_code == 403

    people["Mod"].post("/admin/leaderboards/bar/add/", player="Bo", reason="Rude")
    people["Edda"].post("/admin/daily/attempt/1/change/", act="void", reason="Too quick")
    upgraded.run_the_releases_tasks()
    assert board_in(people["anyone"].read("/leaderboards/classic/all/")) == ["1 Åsa 171", "2 Cy 95"]
    assert "Åsa" not in " ".join(board_in(people["anyone"].read("/daily/2026-12-22/")))


def test_figures_that_are_built_anew_are_those_that_were_restored(upgraded):
    def figures():
        return {name: json.loads(upgraded.people[name].read(EVERYTHING)) for name in kept.MEMBERS}

    upgraded.run_the_releases_tasks()
    upgraded.work("leaderboards.drop_past_boards")
    restored = figures()
    manage("rebuild_stats")
    assert differences(restored, figures()) == {}


def test_a_month_later_the_sweeps_have_closed_the_day_and_lost_no_game(upgraded):
    upgraded.clock.shift(timedelta(days=31))
    upgraded.work(*(entry["task"] for entry in app.conf.beat_schedule.values()))
    anyone = upgraded.people["anyone"]
    for label, old in RECORDS.items():
        new = anyone.record(path_of(label))
        assert new["moves"][: len(old["moves"])] == old["moves"]
    cut_off = anyone.record(path_of("open Daily of Bo"))
    assert (cut_off["status"], len(cut_off["secret"])) == ("abandoned", 64)
    assert board_in(anyone.read("/daily/2026-12-24/")) == ["1 Åsa 161", "2 Cy 134"]
    assert "Lily pad leap" in words_of(anyone.read("/daily/2026-12-22/"))
