"""Push notifications, sent to a stand-in on loopback that decrypts them."""

import json
from datetime import timedelta

import pytest
import time_machine
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid

from accounts.models import User
from notices import tasks, web_push
from notices.models import SigningKey, Subscription, Told
from notices.services import inbox
from tests.accounts import members
from tests.accounts.members import NEW_PASSWORD, PASSWORD
from tests.games.support import online_game, take_turn
from tests.notices.support import push_service, stand_in
from tests.releases.visiting import tasks_held
from tests.support.people import Person
from tests.support.tables import arrange, play_out

ON = "/inbox/notifications/on/"


@pytest.fixture
def service(db):
    with push_service() as service:
        yield service


class Site:
    """Holds the notices' tasks, and its clock moves only when told to."""

    def __init__(self, queued, clock, committing):
        self.queued, self.clock, self._committing = queued, clock, committing

    def do(self, action, *arguments, **options):
        with self._committing(execute=True):
            return action(*arguments, **options)

    def take_tasks(self):
        own = [arguments for name, *arguments in self.queued if name == "notices.push"]
        self.queued.clear()
        return json.loads(json.dumps(own))

    def work(self):
        for arguments in self.take_tasks():
            tasks.push.apply(arguments, throw=True)

    def tell(self, game, *people):
        self.do(inbox.tell, [person.player.pk for person in people], "your_move", game.pk)
        self.work()


@pytest.fixture
def here(service, django_capture_on_commit_callbacks):
    with tasks_held() as queued, time_machine.travel(timezone.now(), tick=False) as clock:
        yield Site(queued, clock, django_capture_on_commit_callbacks)


@pytest.fixture
def waits_for(here):
    """A three-day game in which it is this person's move, and at which nobody looks."""

    def waits_for(person):
        game = online_game(person, Person(), pace="days")[0]
        here.clock.shift(60)
        return arrange(game, seat=0)

    return waits_for


def test_a_turn_is_pushed_once_encrypted_and_signed(service, here):
    game, first, second = online_game(Person("Ada"), Person("Bo"), pace="days")
    movers, browser = service.subscribe(first), service.subscribe(second)
    here.clock.shift(60)
    here.do(take_turn, first, game)
    here.work()
    here.tell(game, first, second)
    here.work()

    [delivery] = browser.deliveries
    assert delivery.message["title"] == f"It’s your move against {first.user}."
    assert delivery.message["body"] == "Classic · 3 days left"
    assert delivery.message["data"] == {"url": game.get_absolute_url()}
    assert b"your move" not in delivery.body
    assert int(delivery.headers["TTL"]) == 3 * 24 * 3600
    signature = delivery.headers["Authorization"]
    assert Vapid.verify(signature)
    assert f'data-key="{signature.rpartition("k=")[2]}"' in Person().client.get("/inbox/").text
    assert json.loads(urlsafe_base64_decode(signature.split(".")[1]))["aud"] == service.origin
    assert movers.deliveries == []

    for person in (second, first):
        here.do(take_turn, person, game)
        here.work()
    assert (len(movers.deliveries), len(browser.deliveries)) == (1, 2)


def test_a_roll_orders_nothing_and_a_turn_no_task_once_nobody_is_known_to_want_one(here, ada, bo):
    game, first, second = online_game(ada, bo)
    here.do(first.post, game, "roll")
    assert here.take_tasks() == []
    here.do(first.post, game, "score", box="chance")
    assert [name for name, *_ in here.queued] == ["notices.push"]
    here.work()
    players = [second.player.pk]
    with CaptureQueriesContext(connection) as queries:
        here.do(inbox.tell, players, "your_move", game.pk)
    assert (here.take_tasks(), len(queries)) == ([], 0)


def test_subscribing_counts_at_once_for_someone_who_was_known_to_have_none(
    service, here, waits_for, ada
):
    game = waits_for(ada)
    here.tell(game, ada)
    browser = here.do(service.subscribe, ada)
    here.tell(game, ada)
    assert len(browser.deliveries) == 1


def test_asking_for_a_rematch_again_and_again_is_one_notice(service, here, ada, bo):
    game = online_game(ada, bo)[0]
    play_out(game)
    browser = service.subscribe(bo)
    here.clock.shift(60)
    for action in ("again", "again/withdraw", "again"):
        here.do(ada.post, game, action)
        here.work()
    assert browser.titles == ["Ready for a rematch: Player 1."]


@pytest.mark.parametrize(("afterwards", "sent"), [("stays", 0), ("hides", 1), ("closes", 1)])
def test_none_for_someone_who_is_looking(service, here, waits_for, ada, afterwards, sent):
    game, browser = waits_for(ada), service.subscribe(ada)
    poll = f"{game.get_absolute_url()}table/"
    ada.client.get(poll)
    here.tell(game, ada)
    assert browser.deliveries == []
    here.clock.shift(5)
    if afterwards != "closes":
        ada.client.get(poll, {"unattended": 1} if afterwards == "hides" else {})
    here.clock.shift(3.1)
    here.work()
    here.clock.shift(60)
    here.tell(game, ada)
    assert len(browser.deliveries) == sent


def test_looking_at_one_game_does_not_silence_another(service, here, waits_for, ada):
    game, other, browser = waits_for(ada), waits_for(ada), service.subscribe(ada)
    ada.page(other)
    here.tell(game, ada)
    assert len(browser.deliveries) == 1


def test_what_no_longer_holds_is_not_sent(service, here, waits_for, ada):
    game, browser = waits_for(ada), service.subscribe(ada)
    here.do(inbox.tell, [ada.player.pk], "your_move", game.pk)
    take_turn(ada, game)
    here.work()
    assert browser.deliveries == []


@pytest.mark.parametrize("name", [None, "Åsa"])
def test_it_is_in_the_language_that_the_reader_last_chose(service, here, waits_for, name):
    person = Person(name)
    game, browser = waits_for(person), service.subscribe(person)
    person.client.post("/language/", {"language": "sv"})
    here.tell(game, person)
    assert browser.deliveries[0].message["body"].endswith("3 dagar kvar")


@pytest.mark.parametrize(("status", "kept"), [(404, 1), (410, 1), (429, 2), (500, 2)])
def test_only_a_dead_subscription_is_dropped(service, here, waits_for, caplog, status, kept):
    ada, elsewhere = Person("Ada"), Person()
    elsewhere.client.force_login(ada.user)
    sound, failing = service.subscribe(ada), service.subscribe(elsewhere)
    failing.status = status
    here.tell(waits_for(ada), ada)
    assert (len(sound.deliveries), Subscription.objects.count()) == (1, kept)
    assert (str(status) in caplog.text) == (kept == 2)
    assert "secret" not in caplog.text


def test_a_silent_service_is_given_up_on(service, here, waits_for, ada, monkeypatch, caplog):
    monkeypatch.setattr(web_push, "TIMEOUT_SECONDS", 0.2)
    service.subscribe(ada)
    service.is_answering.clear()
    here.tell(waits_for(ada), ada)
    assert "ReadTimeout" in caplog.text
    assert Subscription.objects.exists()


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_not_followed(service, here, waits_for, ada, status):
    browser = service.subscribe(ada)
    with stand_in() as other:
        browser.status, browser.answer_headers = status, {"Location": other.new_browser().endpoint}
        here.tell(waits_for(ada), ada)
        assert (len(browser.deliveries), other.connections) == (1, 0)


def test_no_other_address_is_taken_or_sent_to(service, here, waits_for, ada):
    with stand_in() as other:
        known, unknown = service.origin, other.origin.removeprefix("http://")
        stranger = other.new_browser()
        for endpoint in (
            stranger.endpoint,
            f"{known}@{unknown}/",
            f"{known}\\@{unknown}/",
            f"http://{unknown}/{known}/",
            f"http://{unknown}#{known}/",
            f"{known.replace('http', 'https')}/",
            f"{known}/a\r\nb",
        ):
            answer = ada.client.post(ON, stranger.fields | {"endpoint": endpoint})
            assert "push service" in answer.text, endpoint
            assert answer.status_code == 400
        assert not Subscription.objects.exists()

        # As after a change of the setting.
        Subscription.objects.create(player=ada.player, language="en", **stranger.fields)
        here.tell(waits_for(ada), ada)
        assert (service.connections, other.connections) == (0, 0)
        assert not Subscription.objects.exists()


def test_a_wildcard_stands_only_for_subdomains(settings):
    settings.PUSH_SERVICES = ["https://*.push.invalid"]
    assert web_push.is_known_service("https://eu-1.push.invalid/w/?token=A%2b-_:c")
    for host in ("xpush.invalid", "a.push.invalid.b.invalid", "b.invalid/.push.invalid"):
        assert not web_push.is_known_service(f"https://{host}/"), host
    assert not web_push.is_known_service("https://a.push.invalid:8443/")


def test_bad_keys_are_refused(service, ada):
    fields, off_the_curve = service.new_browser().fields, urlsafe_base64_encode(b"\4" + bytes(64))
    for bad in (
        {"p256dh": off_the_curve},
        {"p256dh": "å"},
        {"auth": "AAAA"},
        {"auth": ""},
        {"endpoint": f"{service.origin}/{'a' * 2000}"},
    ):
        assert ada.client.post(ON, fields | bad).status_code == 400, bad
    assert not Subscription.objects.exists()


def test_a_browser_has_one_and_a_player_ten(service):
    ada = Person("Ada")
    service.subscribe(ada)
    first = service.subscribe(ada)
    assert Subscription.objects.get().endpoint == first.endpoint
    for _ in range(10):
        elsewhere = Person()
        elsewhere.client.force_login(ada.user)
        service.subscribe(elsewhere)
    assert Subscription.objects.exclude(endpoint=first.endpoint).count() == 10
    assert "Turn on" in ada.client.get("/inbox/").text


@pytest.mark.parametrize("path", ["/accounts/logout/", "/inbox/notifications/off/"])
def test_signing_out_or_turning_off_ends_only_that_browsers(service, path):
    ada, elsewhere = Person("Ada"), Person()
    elsewhere.client.force_login(ada.user)
    service.subscribe(ada)
    kept = service.subscribe(elsewhere)
    ada.client.post(path)
    assert Subscription.objects.get().endpoint == kept.endpoint


@pytest.mark.parametrize(("comer", "kept"), [("Ada", 1), ("Bo", 0)])
def test_it_ends_when_another_member_signs_in_after_the_session_ran_out(service, comer, kept):
    ada, _bo = (Person(name, password=PASSWORD) for name in ("Ada", "Bo"))
    service.subscribe(ada)
    del ada.client.cookies["sessionid"]
    assert members.sign_in(ada, comer).status_code == 302
    assert Subscription.objects.count() == kept


def test_a_new_password_ends_those_of_the_browsers_that_it_signs_out(service, here, waits_for):
    ada, elsewhere = Person("Ada", password=PASSWORD), Person()
    elsewhere.client.force_login(ada.user)
    own, other = service.subscribe(ada), service.subscribe(elsewhere)
    passwords = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert ada.client.post("/accounts/password/change/", passwords).status_code == 302
    here.tell(waits_for(ada), ada)
    assert (len(own.deliveries), len(other.deliveries)) == (1, 0)


@pytest.mark.parametrize("join", [members.sign_up, members.sign_in_and_merge])
def test_it_follows_a_guest_into_an_account_and_goes_with_that(service, here, waits_for, ada, join):
    Person("Åsa", password=PASSWORD)
    game, browser = waits_for(ada), service.subscribe(ada)
    here.do(join, ada)
    here.tell(game, ada)
    assert len(browser.deliveries) == 1

    text = ada.client.get("/accounts/download/everything.json").getvalue()
    exported = json.loads(text)["notifications"]
    assert [each["service"] for each in exported["browsers"]] == ["127.0.0.1"]
    assert len(exported["told"]) == 1
    assert browser.fields["auth"].encode() not in text
    members.delete_account(ada)
    assert (Subscription.objects.count(), Told.objects.count()) == (0, 0)


def test_nothing_goes_to_someone_who_is_shut_out(service, here, waits_for, ada, settings):
    member = Person("Åsa")
    waiting = [(waits_for(person), person.player.pk) for person in (ada, member)]
    for person in (ada, member):
        service.subscribe(person)
    settings.MEMBERS_ONLY = True
    User.objects.update(is_active=False)
    for game, player in waiting:
        tasks.push.apply([[player], "your_move", game.pk], throw=True)
    assert (Told.objects.count(), service.connections) == (2, 0)


def test_without_services_nothing_is_offered_or_ordered(here, waits_for, ada, settings):
    game, settings.PUSH_SERVICES = waits_for(ada), []
    cache.clear()
    here.do(inbox.tell, [ada.player.pk], "your_move", game.pk)
    assert here.take_tasks() == []
    for path in ("/inbox/", "/settings/"):
        assert "Notifications" not in ada.client.get(path).text
    assert not SigningKey.objects.exists()


def test_what_was_told_is_forgotten_after_30_days(ada):
    for days in (29, 31):
        Told.objects.create(player=ada.player, thing=days, at=timezone.now() - timedelta(days=days))
    tasks.purge.apply(throw=True)
    assert Told.objects.get().thing == "29"
