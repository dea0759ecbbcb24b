import pytest

from accounts.forms import PreferencesForm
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
