import json
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import services as accounts
from accounts.models import Block, Follow, Player
from friends import limits
from leaderboards.head_to_head import records_between
from tests.friends.support import act, challenge
from tests.support import results
from tests.support.people import Person


def found(person, term):
    context = person.client.get("/friends/", {"q": term}).context
    return [row.name for row in context.get("found", [])]


def known(person):
    return {row.name: row for row in person.client.get("/friends/").context["known"]}


def test_a_search_takes_any_case_and_a_private_name_only_whole(ada):
    for name in ("Måsa", "Åsa", "Åsalill", "Straße", "Σοφός"):
        Person(name)
    Player.objects.filter(pk=Person("Åsamaja").player.pk).update(is_private=True)
    assert found(ada, " åSA ") == ["Åsa", "Åsalill", "Måsa"]
    assert found(ada, "åsamaj") == []
    assert found(ada, "ÅSAMAJA") == ["Åsamaja"]
    assert (found(ada, "STRASS"), found(ada, "ΣΟΦΌΣ")) == (["Straße"], ["Σοφός"])
    assert found(ada, "%") == found(ada, "_") == found(ada, "ada") == found(ada, "\0") == []
    assert ada.client.get("/friends/", {"q": "x" * 21}).status_code == 400
    assert "Åsa" not in Person().client.get("/friends/?q=åsa").text


def test_one_list_has_the_followed_and_recent_opponents_with_records(ada, bo, cy):
    results.match(ada, bo)
    results.match(bo, ada)
    results.match(ada, bo)
    results.void(results.match(ada, bo))
    results.count_all()
    results.match(ada, Person())
    assert [act(ada, "follow", "cy").status_code for _ in range(2)] == [302, 302]
    rows = [(row.name, row.is_followed, row.record) for row in known(ada).values()]
    assert rows == [("Cy", True, None), ("Bo", False, (2, 0, 1))]
    assert "You: 1 won, 0 tied, 2 lost" in bo.client.get("/players/Ada/").text
    ids = [person.player.pk for person in (ada, bo, cy)]
    assert records_between(ids, ids)[ids[0], ids[2]] == (0, 0, 0)
    act(ada, "unfollow", "Cy")
    assert list(known(ada)) == ["Bo"]


def test_a_small_site_lists_its_other_public_members(ada, bo, cy, monkeypatch):
    def others():
        return [row.name for row in ada.client.get("/friends/").context["others"]]

    Player.objects.filter(pk=Person("Hidden").player.pk).update(is_private=True)
    act(Person("Grump"), "block", "Ada")
    Person("Added")
    act(ada, "follow", "Bo")
    monkeypatch.setattr(limits, "SMALL_SITE", 6)
    assert others() == ["Added", "Cy"]
    Person("Seventh")
    assert others() == []


def test_the_list_costs_the_same_however_long(ada, bo):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            known(ada)
        return len(captured)

    act(ada, "follow", "Bo")
    challenge(ada, "Bo")
    few = queries()
    for name in ("Di", "Ed", "Fia"):
        Person(name)
        act(ada, "follow", name)
        challenge(ada, name)
    assert queries() == few


def test_online_is_shown_unless_hidden(ada, bo, time_machine):
    act(ada, "follow", "Bo")
    assert known(ada)["Bo"].is_online
    time_machine.move_to(timezone.now() + timedelta(minutes=6))
    assert not known(ada)["Bo"].is_online
    bo.client.get("/rules/")
    bo.client.post("/friends/settings/", {"challengers": "anyone"})
    assert not known(ada)["Bo"].is_online
    bo.client.post("/friends/settings/", {"challengers": "anyone", "shows_online": "on"})
    assert known(ada)["Bo"].is_online
    bo.client.post("/accounts/visibility/", {"is_private": "on"})
    assert not known(ada)["Bo"].is_online
    act(bo, "follow", "Ada")
    assert known(ada)["Bo"].is_online
    bo.client.post("/accounts/logout/")
    assert not known(ada)["Bo"].is_online


def test_searches_follows_and_blocks_are_limited(ada, bo, cy, monkeypatch, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    for _ in range(limits.SEARCHING.most - 1):
        limits.SEARCHING.spend(ada.player.pk)
    assert [ada.client.get("/friends/?q=b").status_code for _ in range(2)] == [200, 429]
    monkeypatch.setattr(limits, "MAX_FOLLOWED", 1)
    monkeypatch.setattr(limits, "MAX_BLOCKED", 1)
    for action in ("follow", "block"):
        assert [act(ada, action, name).status_code for name in ("Bo", "Cy")] == [302, 429]
    for action, rate in (("follow", limits.FOLLOWING), ("block", limits.BLOCKING)):
        for _ in range(rate.most):
            rate.spend(cy.player.pk)
        assert act(cy, action, "Bo").status_code == 429


def test_following_leads_back_only_to_this_site(ada, bo):
    for back, led_to in [("/players/Bo/", "/players/Bo/"), ("//pond.example/", "/friends/")]:
        assert ada.client.post("/friends/follow/", {"name": "Bo", "next": back}).url == led_to


def test_it_is_all_in_the_download_and_goes_with_the_account(ada, bo, cy):
    act(ada, "follow", "Bo")
    act(bo, "follow", "Ada")
    act(ada, "block", "Cy")
    game = challenge(bo, "Ada")

    def download(person):
        response = person.client.get("/accounts/download/everything.json")
        return json.loads(b"".join(response.streaming_content))["friends"]

    own = download(ada)
    assert [row["name"] for row in own["following"] + own["blocked"]] == ["Bo", "Cy"]
    assert own["challenged_to"] == [{"game": game.id, "answer": "none_yet", "answered_at": None}]
    assert download(cy)["blocked"] == []
    accounts.delete_player(ada.player)
    assert (Follow.objects.count(), Block.objects.count()) == (0, 0)
