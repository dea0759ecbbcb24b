import json

import pytest

from accounts.forms import PreferencesForm
from accounts.limits import NEW_FACES
from tests.accounts.members import untouched_form
from tests.support.people import HTMX


def switched_on(person):
    player = person.player
    return {name for name in PreferencesForm.Meta.fields if getattr(player, name) is True}


@pytest.mark.parametrize("at_table", [False, True])
def test_a_page_that_lay_open_changes_only_what_was_changed_on_it(asa, at_table):
    page = asa.page(asa.start()) if at_table else asa.client.get("/settings/")
    asa.client.post("/settings/", {"sound": "on", "fast_bots": "on", "email_reminders": "on"})
    asa.client.post(
        "/settings/", untouched_form(page) | {"sound": [], "ask_before_every_box": "on"}
    )
    assert switched_on(asa) == {"fast_bots", "email_reminders", "ask_before_every_box"}


def test_a_switch_that_sends_itself_changes_only_itself_there_and_back(ada):
    form = untouched_form(ada.client.get("/settings/"))
    ada.client.post("/settings/", {"sound": "on", "fast_bots": "on"})
    for sent, expected in (([], {"fast_bots"}), ("on", {"sound", "fast_bots"})):
        headers = HTMX | {"HX-Trigger-Name": "sound"}
        ada.client.post("/settings/", form | {"sound": sent}, headers=headers)
        assert switched_on(ada) == expected


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_a_program_that_sends_only_the_switches_sets_them_all(ada, headers):
    ada.client.post("/settings/", {"fast_bots": "on"}, headers=headers)
    assert switched_on(ada) == {"fast_bots"}


LOOK = {"creature": "owl", "colour": "mint", "theme": "dark", "dice_style": "wood"}


def look_of(person):
    return {name: getattr(person.player, name) for name in LOOK}


@pytest.mark.parametrize(
    ("theme", "media"),
    [("device", "(prefers-color-scheme: dark)"), ("dark", "screen"), ("light", "not all")],
)
def test_every_page_comes_in_the_chosen_look(ada, theme, media):
    form = untouched_form(ada.client.get("/settings/"))
    ada.client.post("/settings/", form | LOOK | {"theme": theme})
    for page in (ada.client.get("/"), ada.client.get("/rules/"), ada.page(ada.start())):
        assert f'dark.css" media="{media}"' in page.text
        assert 'data-dice="wood"' in page.text


def test_a_form_that_knows_nothing_of_the_look_leaves_it_alone(ada):
    ada.client.post("/settings/", LOOK | {"sorted_dice": "on", "vibration": "on"})
    ada.client.post("/settings/", {"sound": "on"})
    assert (look_of(ada), switched_on(ada)) == (LOOK, {"sorted_dice", "vibration", "sound"})

    ada.client.post("/settings/", untouched_form(ada.page(ada.start())) | {"vibration": []})
    assert (look_of(ada), switched_on(ada)) == (LOOK, {"sorted_dice", "sound"})
    ada.client.post("/settings/", {"sorted_dice": "false"})
    assert switched_on(ada) == set()


@pytest.mark.parametrize("name", LOOK)
def test_an_unknown_choice_is_refused_and_changes_nothing(ada, name):
    before = look_of(ada)
    assert ada.client.post("/settings/", LOOK | {name: "heron"}).status_code == 400
    assert look_of(ada) == before


def test_a_new_face_is_seen_at_a_table_that_is_already_set(ada, bo):
    ada.client.post("/settings/", {"creature": "bee"})
    bo.client.post("/settings/", {"creature": "bee"})
    game = ada.start("online")
    bo.post(game, "join")
    assert "owl.svg" not in bo.page(game).text
    ada.client.post("/settings/", LOOK)
    assert "owl.svg" in bo.page(game).text
    assert 'data-dice="ivory"' in bo.page(game).text


def test_new_faces_are_limited_but_other_settings_are_not(ada):
    ada.client.post("/settings/", LOOK)
    for _ in range(NEW_FACES.most - 1):
        NEW_FACES.spend(ada.player.pk)
    assert ada.client.post("/settings/", {"creature": "bee"}).status_code == 429
    ada.client.post("/settings/", {"theme": "light"})
    assert look_of(ada) == LOOK | {"theme": "light"}


def test_the_look_is_in_the_download(asa):
    asa.client.post("/settings/", LOOK | {"sorted_dice": "on"})
    download = json.loads(asa.client.get("/accounts/download/everything.json").getvalue())
    expected = LOOK | {"sorted_dice": True, "vibration": False}
    assert expected.items() <= download["preferences"].items()
