"""Every way to an open day's dice."""

import re

import pytest
from django.contrib import admin
from django.urls import NoReverseMatch, reverse

from games.models import Game
from tests.daily.support import MONDAY, TUESDAY, begin, day_page, finish
from tests.support.people import Person
from tests.support.tables import play_out


def answers(person, game):
    paths = [f"/games/{game.pk}/{part}" for part in ("", "table/", "check/")]
    paths += [f"/api/v1/games/{game.pk}/", f"/api/v1/games/{game.pk}/review/"]
    paths.append(reverse("review", args=[game.pk]))
    return {person.client.get(path).status_code for path in paths}


def test_an_attempt_is_open_to_its_player_and_to_those_who_have_finished(asa, jorg, ada):
    game = finish(asa)
    assert answers(asa, game) == {200}
    for other in (jorg, ada):
        assert answers(other, game) == {403}
        own = begin(other)
        assert answers(other, game) == {403}
        assert game.pk not in day_page(other).text
        play_out(own)
        assert answers(other, game) == {200}
        assert game.pk in day_page(other).text


def test_staff_are_no_exception(asa, editor):
    game = finish(asa)
    assert answers(editor, game) == {403}
    assert answers(Person("root", is_staff=True, is_superuser=True), game) == {403}


def test_giving_up_opens_nothing(asa, jorg):
    game, own = finish(asa), begin(jorg)
    jorg.post(own, "give-up")
    assert answers(jorg, game) == {403}
    assert jorg.record(own)["secret"] is None
    assert jorg.client.get(f"/api/v1/games/{own.pk}/review/").status_code >= 400
    assert day_page(jorg).context["perfect_total"] is day_page(jorg).context["result"] is None


def test_finishing_one_day_does_not_open_another(asa, jorg, clock):
    mondays = finish(asa)
    clock(TUESDAY, "00:30")
    tuesdays = finish(jorg)
    assert answers(jorg, mondays) == answers(asa, tuesdays) == {403}
    clock(TUESDAY, "01:00")
    assert answers(jorg, mondays) == answers(Person(), mondays) == {200}


@pytest.mark.parametrize("action", ["roll", "score", "join", "start", "again", "take-back"])
@pytest.mark.parametrize("htmx", [False, True])
def test_a_refused_move_does_not_carry_the_table(asa, ada, action, htmx):
    game = begin(asa)
    asa.post(game, "roll")
    response = ada.post(game, action, htmx=htmx)
    assert response.status_code in (400, 403)
    assert "data-face" not in response.text


def test_not_even_a_finished_player_gets_the_secret_before_the_close(asa):
    game = finish(asa)
    paths = ["/", "/daily/", "/daily/calendar/", reverse("review", args=[game.pk])]
    paths += [f"/games/{game.pk}/", f"/games/{game.pk}/check/", f"/api/v1/games/{game.pk}/"]
    for path in paths:
        assert game.secret not in asa.client.get(path).text
    download = asa.client.get("/accounts/download/everything.json").getvalue().decode()
    assert game.pk in download
    assert game.secret not in download


def test_no_page_of_the_admin_shows_dice_or_the_secret(asa):
    game, root = finish(asa), Person("root", is_staff=True, is_superuser=True)
    to_visit, visited = {"/admin/", *pages_of_every_row()}, set()
    while to_visit:
        visited.add(path := to_visit.pop())
        text = root.client.get(path).text
        assert game.secret not in text, path
        assert not re.search(r"data-face|(&quot;|&#\w+;|\")dice(&quot;|&#\w+;|\")", text), path
        links = re.findall(r'href="(/admin/(?:daily|games|reviews)/[^"?]*)"', text)
        to_visit |= {link for link in links if not re.search(r"\d{4}-\d\d", link)} - visited
        to_visit |= {link for link in links if str(MONDAY) in link} - visited
    assert f"/admin/daily/challenge/{MONDAY}/results.csv" in visited


def pages_of_every_row():
    for model in admin.site._registry:
        for row in model.objects.all()[:2]:
            try:
                name = f"admin:{model._meta.app_label}_{model._meta.model_name}_change"
                yield reverse(name, args=[row.pk])
            except NoReverseMatch:
                continue


def test_the_admins_filters_cannot_spell_out_the_secret(asa):
    game, root = finish(asa), Person("root", is_staff=True, is_superuser=True)
    lookups = {"daily/attempt": "game__secret", "rulings/ruling": "player__seats__game__secret"}
    lookups |= {"games/game": "secret"} if admin.site.is_registered(Game) else {}
    for page, lookup in lookups.items():
        response = root.client.get(f"/admin/{page}/", {f"{lookup}__startswith": game.secret[0]})
        assert response.status_code == 400
