"""The page that changes a sheet's options."""

import re

import pytest

from core.house_rules import rules_fields
from houses.presenters import set_url
from tests.support.houses import random_rules
from tests.support.people import HTMX
from yatzy.house import with_house
from yatzy.rules import CLASSIC, RULES

pytestmark = pytest.mark.django_db

CHANGE = "/house-rules/change/"


def as_a_browser_sends(page):
    form = page[page.index('<form id="options"') :].partition("</form>")[0]
    tags = re.findall(r"<input [^>]*>", form)
    sent = (tag for tag in tags if "radio" not in tag or " checked" in tag)
    return dict(re.search(r'name="(.*?)" value="(.*?)"', tag).groups() for tag in sent)


def test_any_rules_come_back_from_the_form_as_they_went_in(client):
    for rules in [*RULES.values(), *map(random_rules, range(18))]:
        fields = as_a_browser_sends(client.get(CHANGE, rules_fields(rules)).text)
        assert client.get(CHANGE, fields | {"done": 1}).url == set_url(rules)


def test_the_sheet_and_the_address_follow_each_change(client):
    fields = {"rules": "classic", "yatzy": "N+dice", "chance": "off", "name": "Ours"}
    answer = client.get(CHANGE, fields, headers=HTMX)
    rules = with_house(CLASSIC, "yatzy:50+dice,chance:off")
    assert answer["HX-Replace-Url"] == set_url(rules, "Ours", "change-house-rules")
    for words in ("2 changes", "50 + all dice", "5 dice, 12 boxes", "Chance is not on the sheet."):
        assert words in answer.text


def test_a_wrong_number_is_named_and_the_other_choices_stay(client):
    page = client.get(CHANGE, {"rules": "maxi", "bonus": "900", "tower": "off", "done": 1})
    assert page.status_code == 400
    assert "Bonus points: write a whole number from 0 to 200." in page.text
    assert as_a_browser_sends(page.text).items() >= {"bonus": "900", "tower": "off"}.items()


def test_numbers_that_the_page_hides_do_not_count(client):
    fields = {"joker": "none", "extra_yatzy": "7", "chance_points": "x", "done": 1}
    answer = client.get(CHANGE, {"rules": "classic", **fields})
    assert answer.url == "/house-rules/?rules=classic&house=joker:none"


@pytest.mark.parametrize(
    "path",
    ["/", "/house-rules/", CHANGE, "/calculator/", "/rules/maxi/", "/scorepad/blank/maxi/"],
)
def test_every_page_names_a_wrong_option(client, path):
    page = client.get(path, {"rules": "maxi", "house": "joker:none"})
    assert page.status_code == 400
    assert "no house rule &quot;joker&quot;" in page.text
