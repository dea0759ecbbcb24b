"""House rules on the start form, and the words for them."""

import pytest

from core.house_rules import differences, rules_title
from games.models import Game, Ticket
from tests.support.people import Person
from tests.support.tables import play_out
from yatzy.house import READY_MADE, options_of, with_house
from yatzy.rules import CLASSIC, MAXI, RULES

pytestmark = pytest.mark.django_db

OURS = "bonus:25,yatzy:50+dice"


def chosen(person, path="/"):
    return person.client.get(path).context["start_form"].chosen_value


@pytest.mark.parametrize("mode", ["solo", "bots", "local", "online"])
def test_a_game_takes_house_rules_however_they_are_spelled(mode):
    game = Person().start(mode, "scandinavian", house=" Yatzy:50+dice , BONUS:25")
    assert game.setup.house == OURS


def test_a_radio_button_holds_the_sheet_and_its_options():
    assert Person().start(rules=f"scandinavian,{OURS}").setup.house == OURS


@pytest.mark.parametrize(
    ("house", "named"),
    [
        ("castle:30", "castle"),
        ("bonus:201", "bonus"),
        ("order:free,order:forced", "order"),
        (["bonus:10", "bonus:20"], "bonus"),
        ("joker:none,extra_yatzy:50", "extra_yatzy"),
        ("\x00:1", "x00"),
    ],
)
def test_wrong_house_rules_are_refused_by_name(house, named):
    fields = {"mode": "solo", "rules": "classic", "house": house}
    response = Person().client.post("/games/new/", fields)
    assert response.status_code == 400
    assert named in response.context["problem"]
    assert not Game.objects.exists()


def test_quick_match_takes_none_and_keeps_what_was_chosen():
    fields = {"mode": "quick", "rules": "classic", "house": "bonus:25"}
    response = Person().client.post("/games/new/", fields)
    assert response.status_code == 400
    assert "Quick match takes no house rules" in response.context["problem"]
    assert response.context["start_form"].chosen_value == "classic,bonus:25"
    assert not Ticket.objects.exists()


def test_the_form_offers_last_times_rules_until_others_are_played():
    ada = Person()
    assert ada.client.get("/").context["start_form"].offers == []
    ada.start(rules="scandinavian", house=OURS)
    assert chosen(ada) == f"scandinavian,{OURS}"
    assert "on no leaderboard" in ada.client.get("/").text
    assert chosen(ada, "/?rules=maxi&house=bonus:1") == "maxi,bonus:1"
    assert ada.start(rules="scandinavian").setup.is_standard
    assert chosen(ada) == "scandinavian"


def test_an_address_may_be_typed_with_its_plus_and_pasted_from_a_sentence():
    assert chosen(Person(), f"/?rules=scandinavian&house={OURS}).") == f"scandinavian,{OURS}"


def test_playing_again_keeps_the_rules():
    ada = Person()
    game = ada.start(rules="scandinavian", house=OURS)
    play_out(game)
    ada.post(game, "again")
    assert [game.setup.house for game in Game.objects.all()] == [OURS, OURS]


@pytest.mark.parametrize("language", ["en", "sv", "nb", "da", "fi"])
def test_a_first_visit_starts_on_the_sheet_of_its_language(client, language):
    expected = "classic" if language == "en" else "scandinavian"

    def context(path):
        return client.get(path, headers={"Accept-Language": language}).context

    assert context("/")["start_form"].chosen_value == expected
    assert context("/calculator/")["rules"].key == expected
    assert context("/rules/")["rules"].key == expected
    assert context("/calculator/?dice=12345")["rules"].key == "classic"


def test_each_option_has_its_own_sentence():
    rules = with_house(MAXI, "bonus:50,bonus_at:75,tower:off,castle:40,maxi_yatzy:90+dice,alike:on")
    assert differences(rules) == [
        "The bonus is 50 points, not 100.",
        "The bonus needs 75 in the top boxes, not 84.",
        "Castle scores 40 points.",
        "Tower is not on the sheet.",
        "Maxi Yatzy scores 90 points plus the sum of all the dice.",
        "Groups may show the same number, so 4 alike count as Two pairs.",
    ]
    assert rules_title(rules) == "Maxi with house rules"
    assert rules_title(READY_MADE[0].rules) == "Maxi, bonus 50 at 75"
    assert (rules_title(CLASSIC), differences(CLASSIC)) == ("Classic", [])


@pytest.mark.parametrize("sheet", RULES.values(), ids=RULES)
def test_rules_that_play_differently_read_differently(sheet):
    said = {}
    for option, values in options_of(sheet).items():
        for value in values:
            if value.removesuffix("+dice") in ("0", "1", "77") or not value[0].isdigit():
                rules = with_house(sheet, f"{option}:{value}")
                assert said.setdefault(tuple(differences(rules)), rules) == rules
    assert len(said) > 4 * len(sheet.boxes[6:])
