"""Making a day special, with the form as a browser without JavaScript sends it."""

from datetime import timedelta
from html import unescape

import pytest

from daily import forecasts, rota
from daily.models import Challenge
from daily.plans import Kind
from daily.trials import play_perfectly
from games.models import Game
from tests.accounts.members import untouched_form
from tests.daily.support import FRIDAY, MONDAY, SUNDAY, TUESDAY, WEDNESDAY, begin, day_page

DAYS = "/admin/daily/challenge/"
WEEK = timedelta(days=7)


class Planner:
    def __init__(self, editor, path):
        self.client, self.path = editor.client, f"{DAYS}{path}"
        self.response = self.client.get(self.path)

    def press(self, **changes):
        self.response = self.client.post(self.path, untouched_form(self.response) | changes)
        return unescape(self.response.text)

    def save(self, **changes):
        self.press(**changes)
        assert self.response.status_code == 302, self.response.context["form"].errors


def test_a_twist_and_a_sprint_are_tapped_in_previewed_and_saved(editor):
    planner = Planner(editor, f"{TUESDAY}/")
    twist = {"bonus": 80, "yatzy": "N+dice"}
    sprint = {"open": ["sixes", "yatzy"], "filled_ones": 5, "title_fi": "Kiri"}
    page = planner.press(act="preview", **twist, **sprint)
    assert "The bonus is 80 points, not 50." in page
    assert "with 2 boxes to go. 16 more in the top boxes wins the bonus of 80." in page
    assert "Hops is working these rules out" in page
    assert "<bdi>Kiri</bdi>" in planner.press(act="preview", preview_language="fi")
    assert not Challenge.objects.exists()

    planner.save()
    day = Challenge.objects.get()
    assert (day.house, day.opening["ones"]) == ("bonus:80,yatzy:50+dice", 5)
    assert [box.key for box in day.setup.opening_sheet.open_boxes] == ["sixes", "yatzy"]
    assert day.translations == {"title_fi": "Kiri"}
    Planner(editor, f"{TUESDAY}/").save()
    assert Challenge.objects.get().plan == day.plan


def test_perfect_play_is_forecast_and_its_targets_can_be_taken(editor, monkeypatch):
    monkeypatch.setattr(forecasts, "GAMES", 200)
    planner = Planner(editor, f"{TUESDAY}/")
    planner.press(idea="castle-builder")
    assert "Hops is playing it on other dice" in planner.press(idea="home-straight")
    assert [key.split()[0] for key in forecasts.FORECASTING.waiting()] == ["classic"]
    forecasts.FORECASTING.do_all_now()
    assert "How often it reaches your targets" in planner.press(act="suggest")
    forecast = planner.response.context["forecast"]
    planner.save()

    day = Challenge.objects.get()
    totals = play_perfectly(day.setup, 200).totals
    assert forecast["mean"] == pytest.approx(sum(totals) / 200, abs=6)
    assert day.target < day.silver < day.gold
    assert [(reach.target, reach.percent) for reach in forecast["reached"]] == [
        (target, pytest.approx(sum(total >= target for total in totals) / 2, abs=0.51))
        for target in day.targets
    ]


def test_a_trial_has_other_dice_and_saves_nothing(editor):
    day_page(editor)
    secret = Challenge.objects.get().round.secret
    planner = Planner(editor, f"{MONDAY}/")
    assert secret not in planner.press(act="draw", drawn_boxes=3)
    planner.press(act="try")
    game = Game.objects.get()
    assert planner.response.url == game.get_absolute_url()
    assert (game.round, len(game.state.mover.sheet.open_boxes)) == (None, 3)
    assert game.secret != secret
    assert Challenge.objects.get().kind == Kind.PLAIN


def test_a_twist_that_moves_to_another_sheet_is_shown_before_it_is_saved(editor):
    planner = Planner(editor, f"{TUESDAY}/")
    assert "Check it, and save again" in planner.press(sheet="classic", bonus=80, one_pair="off")
    planner.save()
    assert Challenge.objects.values_list("rules_key", "house").get() == ("classic", "bonus:80")


def test_a_sprint_that_has_begun_keeps_its_game_while_its_words_change(editor, ada):
    planner = Planner(editor, f"{MONDAY}/")
    planner.press(idea="bonus-hunt")
    planner.save()
    left_open = Planner(editor, f"{MONDAY}/")
    game = begin(ada)
    assert "is frozen as Scandinavian, sprint" in left_open.press(open=["ones"])
    Planner(editor, f"{MONDAY}/").save(title="Later")
    day = Challenge.objects.get()
    assert (day.title, day.setup.opening) == ("Later", game.setup.opening)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"sheet": "maxi", "house": "bonus:7"}, "too large for Hops to work out"),
        ({"house": "luck:on"}, 'no house rule "luck"'),
        ({"sheet": "", "house": "bonus:7"}, "needs a sheet"),
        ({"opening": "ones:9"}, "No dice give those points"),
        ({"opening": "ones:1,ones:2"}, "each filled box once"),
        ({"opening": "ones"}, "each filled box once"),
        ({"sheet": "forced-classic", "opening": "twos:2"}, "filled in order"),
        ({"opening": "sixes:30", "target": 30}, "the sprint starts at 30"),
        ({"target": 200, "gold": 300}, "three targets that rise"),
        ({"target": 200, "silver": 200, "gold": 300}, "three targets that rise"),
        ({"target": 200, "silver": 300, "gold": 1576}, "Nobody could reach"),
        ({"controls_for": "classic", "bonus": "201"}, "from 0 to 200"),
        ({"title_sv": "x" * 61}, "at most 60"),
    ],
)
def test_a_bad_special_day_is_refused_in_words(editor, fields, words):
    for act in ("save", "preview"):
        sent = {"sheet": "classic", "act": act} | fields
        assert words in unescape(editor.client.post(f"{DAYS}{TUESDAY}/", sent).text)
    assert not Challenge.objects.exists()


def test_a_plan_is_copied_to_the_weekdays_of_a_range(editor):
    planner = Planner(editor, f"{TUESDAY}/")
    planner.press(idea="final-four", message_da="Held og lykke")
    planner.save(wants_medals="on")
    copying = Planner(editor, f"schedule/?copy={TUESDAY}")
    copying.save(first_day=WEDNESDAY, last_day=SUNDAY + WEEK, weekdays=[4])
    first, *copies = Challenge.objects.order_by("date")
    assert [(day.date, day.plan) for day in copies] == [
        (FRIDAY, first.plan),
        (FRIDAY + WEEK, first.plan),
    ]


def test_the_rota_changes_only_days_that_are_neither_open_nor_scheduled(editor, clock):
    day_page(editor)
    Planner(editor, f"{TUESDAY}/").save(bonus=80, title="Ours")
    Planner(editor, f"{TUESDAY + WEEK}/").save(title="Dropped")
    Planner(editor, f"{TUESDAY + WEEK}/").save(act="rota")
    Planner(editor, "rota/").save(game_0="maxi", game_1="high-five", game_2=str(TUESDAY))
    Planner(editor, "rota/").save(medals_1="on")

    shown = [rota.planned_for(day) for day in (MONDAY, TUESDAY, WEDNESDAY, TUESDAY + WEEK)]
    assert [(day.game_name, day.shown_title, day.wants_medals) for day in shown] == [
        ("Classic", "", False),
        ("Scandinavian with a twist", "Ours", False),
        ("Scandinavian with a twist", "Ours", False),
        ("Scandinavian, sprint", "High five", True),
    ]
    foreseen = rota.planned_for(TUESDAY + 2 * WEEK)
    assert foreseen.opening != shown[-1].opening
    clock(foreseen.date)
    assert dict(begin(editor).setup.opening) == foreseen.opening


def test_a_new_sites_rota_and_its_first_day(new_rota, ada, clock):
    clock(FRIDAY)
    assert begin(ada).setup.is_standard
    kinds = [rota.planned_for(MONDAY + WEEK + timedelta(days=day)).kind for day in range(7)]
    assert [kinds.count(kind) for kind in (Kind.TWIST, Kind.SPRINT, Kind.FORCED)] == [1, 1, 1]
    clock(FRIDAY + WEEK)
    assert begin(ada).setup.house == "bonus:100"
