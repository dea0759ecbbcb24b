import re

import pytest

from tests.accounts.members import sign_up


@pytest.mark.parametrize(
    "path", ["", "delete/", "email/", "download/everything.json", "download/games.csv"]
)
def test_a_guest_is_sent_to_sign_in(ada, path):
    assert ada.client.get(f"/accounts/{path}").url == f"/accounts/login/?next=/accounts/{path}"


def test_the_top_bar_leads_to_the_account_or_to_signing_in(asa, ada):
    assert 'href="/accounts/"' in asa.client.get("/rules/").text
    assert 'href="/accounts/login/?next=/rules/"' in ada.client.get("/rules/").text


def test_the_profile_is_private_until_switched_back(asa):
    asa.client.post("/accounts/visibility/", {"is_private": "on"})
    asa.client.post("/settings/", {})
    assert asa.client.get("/accounts/visibility/").status_code == 405
    assert asa.player.is_private
    assert 'name="is_private" checked' in asa.client.get("/accounts/").text
    asa.client.post("/accounts/visibility/", {})
    assert not asa.player.is_private


def test_the_privacy_page_names_every_cookie_and_the_operator(ada, settings):
    settings.CONTACT_EMAIL = "pond@example.org"
    ada.client.get("/")
    ada.client.post("/language/", {"language": "en"})
    sign_up(ada)
    ada.start("quick", stay=1)
    ada.client.get("/quick-match/")
    page = ada.client.get("/privacy/").text
    assert set(re.findall(r"<code>(\w+)</code>", page)) == set(ada.client.cookies)
    assert "mailto:pond@example.org" in page
