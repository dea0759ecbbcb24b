"""Who gets which language, and what must be the same in all of them."""

import re
from contextlib import ExitStack
from datetime import timedelta
from html.parser import HTMLParser

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone, translation

from accounts import mail
from accounts.models import Player, User
from core.sheets import box_name
from daily import days
from games.models import Game, Mode
from games.services import reminders
from tests.accounts.members import PASSWORD, confirm_email, sign_in, sign_up
from tests.support.people import Person
from tests.support.remote import Program, receive_until, version_of
from tests.support.results import really_play, seat_at_table
from tests.support.tables import arrange, play_out
from yatzy.rules import MAXI, SCANDINAVIAN


def language_shown(client, accepted="en"):
    page = client.get("/rules/", headers={"Accept-Language": accepted})
    [language] = re.findall(r'<html lang="(\w+)"', page.text)
    assert page["Content-Language"] == language
    return language


def choose(client, language, **fields):
    return client.post("/language/", {"language": language, **fields})


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("sv-FI,fi;q=0.9", "sv"),
        ("da", "da"),
        ("de,en;q=0.5,fi;q=0.8", "fi"),
        ("nb-NO", "nb"),
        ("no,en;q=0.5", "nb"),
        ("nn-NO,en;q=0.5", "nb"),
        ("en-GB,sv;q=0.5", "en"),
        ("de,sv;q=0", "en"),
        (";;q=", "en"),
    ],
)
def test_the_browser_chooses_at_first(db, client, accepted, language):
    assert language_shown(client, accepted) == language


def test_the_switch_is_remembered_without_a_row(db, client):
    page = client.get("/rules/maxi/?a=1").text
    names = re.findall(r'<button name="language"[^>]*>([^<]+)', page)
    assert names == ["English", "Svenska", "Norsk", "Dansk", "Suomi"]
    assert 'name="next" value="/rules/maxi/?a=1"' in page
    assert choose(client, "fi", next="/rules/maxi/?a=1").url == "/rules/maxi/?a=1"
    assert language_shown(client, "sv") == "fi"
    assert (Player.objects.count(), Session.objects.count()) == (0, 0)


def test_the_table_has_the_switch(ada):
    game = ada.start()
    [switch] = re.findall(r'action="/language/".*?</form>', ada.page(game).text, re.DOTALL)
    assert f'name="next" value="{game.get_absolute_url()}"' in switch


def test_the_switch_keeps_a_page_that_answered_a_post(ada):
    def page_after_switch(path, **fields):
        refused = ada.client.post(path, fields).text
        [switch] = re.findall(r'action="/language/".*?</form>', refused, re.DOTALL)
        [back] = re.findall(r'name="next" value="([^"]*)"', switch)
        page = choose(ada.client, "en", next=back).url
        assert ada.client.get(page).status_code == 200
        return page

    for path in ("/accounts/signup/", "/accounts/login/?next=/rules/", "/scorepad/"):
        assert page_after_switch(path) == path
    start = ada.client.get(page_after_switch("/games/new/", mode="local", name_1="Hops"))
    assert 'action="/games/new/"' in start.text
    game = ada.start().get_absolute_url()
    assert choose(ada.client, "en", next=f"{game}extra-roll/claim/").url == f"{game}extra-roll/"


def test_the_switch_takes_only_our_languages_and_addresses(db, client):
    assert {choose(client, language).status_code for language in ("", "de", "sv\0")} == {400}
    assert choose(client, "sv", next="//example.org/").url == "/"


def test_a_members_language_follows_the_account(ada, bo):
    choose(ada.client, "da")
    sign_up(ada, "Åsa")
    sign_in(bo)
    assert language_shown(bo.client) == "da"
    choose(bo.client, "fi")
    assert language_shown(ada.client) == "fi"


def test_email_is_in_its_readers_language(db, client, mailoutbox):
    fields = {"email": "asa@example.org", "language": "sv", "password": PASSWORD}
    asa = Person("Åsa", **fields)
    confirm_email(asa.user)
    Player.objects.filter(pk=asa.player.pk).update(email_reminders=True)
    game = arrange(seat_at_table(asa, Person(), mode=Mode.ONLINE), seat=0)
    Game.objects.update(remind_at=timezone.now(), due_at=timezone.now() + timedelta(days=1))
    with translation.override("fi"):
        reminders.send_due_reminders()
        mail.tell_of_new_name(User.objects.get())
    choose(client, "fi")
    client.post("/accounts/password/reset/", {"email": "asa@example.org"})
    assert [message.subject for message in mailoutbox] == [
        in_swedish("It’s your turn in Yatzy"),
        in_swedish("Your name in Yatzy has changed"),
        in_swedish("A new password for Yatzy"),
    ]
    assert game.get_absolute_url() in mailoutbox[0].body
    assert re.search(r"\w+dag \d+ [a-z]+, ", mailoutbox[0].body)


def in_swedish(message):
    with translation.override("sv"):
        assert translation.gettext(message) != message
        return translation.gettext(message)


def test_each_player_is_pushed_the_table_in_their_own_language(site):
    ada, bo, swede, finn = (Program(site) for _ in range(4))
    readers = {ada: "Ones", bo: "Enere", swede: "Ettor", finn: "Ykköset"}
    for reader, language in ((bo, "nb"), (swede, "sv"), (finn, "fi")):
        reader.post("/language/", language=language)
    game = ada.start("online", name="Ada")
    bo.post(f"{game}join/", name="Bo")
    with ExitStack() as stack:
        sockets = [stack.enter_context(reader.socket(game)) for reader in readers]
        [version] = {version_of(socket.recv(timeout=30)) for socket in sockets}
        (ada, bo)[ada.record(game)["to_move"]].move(game, "roll")
        # The two watchers have the same view, so only the language keeps their renders apart.
        for socket, own in zip(sockets, readers.values(), strict=True):
            table = receive_until(socket, lambda table: version_of(table) > version)[-1]
            assert [name for name in readers.values() if name in table] == [own]


def test_a_nameless_seat_is_translated_on_the_page_but_not_in_the_record(ada):
    game = play_out(ada.start("local"))
    choose(ada.client, "sv")
    assert "Spelare 2" in ada.client.get(f"/games/{game.pk}/check/").text
    assert ada.record(game)["seats"][1]["name"] == "Player 2"


def test_norwegian_maxi_has_its_own_houses():
    boxes = SCANDINAVIAN.box("full_house"), MAXI.box("full_house"), MAXI.box("castle")
    with translation.override("nb"):
        assert list(map(box_name, boxes)) == ["Hus", "Hytte", "Hus"]
    assert list(map(box_name, boxes)) == ["Full house", "Full house", "Castle"]


@pytest.mark.parametrize("path", ["/rules/{}/", "/scorepad/blank/{}/", "/calculator/?rules={}"])
def test_only_maxi_shows_a_hytte(db, path):
    client = Client(headers={"Accept-Language": "nb"})
    assert ">Hytte<" in client.get(path.format("maxi")).text.replace(" <", "<")
    assert ">Hytte<" not in client.get(path.format("scandinavian")).text.replace(" <", "<")


class FiguresForPrograms(HTMLParser):
    """The attributes of a page that hold a digit and no words."""

    FOR_PEOPLE = ("aria-label", "title", "alt", "placeholder", "content", "abbr", "aria-valuetext")

    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        if ("name", "csrfmiddlewaretoken") in attributes:
            return
        for name, value in attributes:
            is_prose = name in self.FOR_PEOPLE or re.search(r"[^\W\d]{2} |CSRF", value or "")
            if re.search(r"\d", value or "") and (name == "class" or not is_prose):
                self.found.append((tag, name, value))


@pytest.mark.parametrize("language", ["sv", "fi"])
def test_figures_for_programs_are_the_same_in_every_language(db, time_machine, language):
    time_machine.move_to(timezone.now(), tick=False)
    ada, bo = Person("ada", is_staff=True, is_superuser=True), Person("bo")
    really_play(ada)
    over = really_play(ada, bo, mode=Mode.QUICK).get_absolute_url()
    timed = seat_at_table(ada, bo).get_absolute_url()
    taught = ada.start()
    assert ada.post(taught, "teach", on=1, confirm=1).status_code == 302
    ada.post(taught, "roll")
    ada.client.post("/daily/start/")
    play_out(Game.objects.get(mode=Mode.DAILY))
    nameless = play_out(ada.start("local")).get_absolute_url()
    pad = ada.client.post("/scorepad/", {"rules": "maxi", "name_1": "Ada"}).url

    def in_both(path):
        pages = [ada.client.get(path, headers={"Accept-Language": one}) for one in ("en", language)]
        assert [page.status_code for page in pages] == [200, 200], path
        return [page.getvalue().decode() for page in pages]

    pages = ["/", "/players/ada/", "/leaderboards/", "/daily/", "/daily/calendar/", pad, timed]
    pages += [over, f"{over}check/", f"{over}review/", taught.get_absolute_url()]
    pages += ["/calculator/?rules=classic&dice=11666&rolls_left=2"]
    for path in pages:
        english, other = (FiguresForPrograms(page).found for page in in_both(path))
        assert english == other != [], path

    downloads = [f"/api/v1{nameless}", f"/api/v1{nameless}review/", "/accounts/download/games.csv"]
    downloads += [
        f"/api/v1/games/{taught.pk}/",
        reverse("admin:daily_challenge_results", args=[days.today()]),
    ]
    for path in downloads:
        english, other = in_both(path)
        assert english == other, path

    english, other = (re.sub(r"<[^>]+>", " ", page) for page in in_both(f"{over}review/"))
    for figure in re.findall(r"\d+\.\d\b", english) or pytest.fail("The review has no decimals"):
        assert figure.replace(".", ",") in other
