"""Twists and sprints, as players meet them."""

from random import Random

import pytest

from core import solving
from core.models import Job
from daily import forecasts, preparing, sprints, tasks
from daily.ideas import IDEAS, idea_of
from daily.models import Attempt, Challenge
from daily.ownership import export
from daily.plans import Plan, Targets
from daily.scheduling import schedule
from daily.trials import Trial, play_perfectly
from rounds.services import ASSESSING
from tests.daily.support import MONDAY, TUESDAY, WEDNESDAY, begin, day_page, finish, result
from tests.support.results import count_all
from tests.support.tables import play_out
from yatzy.house import rules_of
from yatzy.review import perfect_score
from yatzy.rules import CLASSIC, RULES
from yatzy.setup import Setup
from yatzy.solver import has_table

SPRINT = IDEAS["bonus-hunt"].setup(Random())
# Rules with an order are solved in a moment.
TWIST = Setup(rules_of("forced-classic", "bonus:100"))


def plan(day, setup, *targets, **fields):
    schedule(dates=[day], plan=Plan(setup, targets=Targets(*targets), **fields))


def test_a_sprint_from_the_home_page_to_its_replay(asa, clock):
    start = SPRINT.opening_sheet.total
    plan(MONDAY, SPRINT, start + 1, 255, 256)
    assert "<bdi>Bonus hunt</bdi> · Scandinavian, sprint" in asa.client.get("/").text
    page = day_page(asa).text
    assert f"Everyone starts at {start}, with 3 boxes to go. 42 more in the top boxes" in page
    assert "<li>Fours</li><li>Fives</li><li>Sixes</li>" in page

    game = finish(asa, "hard")
    assert "Bronze is yours!" in asa.page(game).text
    context = day_page(asa).context
    perfect = perfect_score(SPRINT.rules, bytes.fromhex(game.secret), opening=SPRINT.opening)
    assert context["attempt"].total == context["perfect_total"] == perfect
    assert context["result"].share_text.splitlines()[:3] == [
        "Yatzy Daily, 1 Mar 2027 · Scandinavian, sprint · Bonus hunt",
        f"{perfect} points · 🥉 Bronze",
        "🟢🟢🟢",
    ]
    assert [turn for turn, _ in context["result"].turns] == [13, 14, 15]
    assert asa.client.get(f"{game.get_absolute_url()}review/").status_code == 200
    exported = export(asa.player)
    assert exported["streak"] == 1
    assert exported["attempts"][0]["opening"] == dict(SPRINT.opening)
    assert exported["attempts"][0]["medal"] == "bronze"
    count_all()
    assert "Scandinavian, sprint" in asa.client.get("/players/Åsa/").text

    clock(WEDNESDAY)
    assert asa.record(game)["opening"] == dict(SPRINT.opening)
    again = play_out(begin(asa, f"/daily/{MONDAY}/play/"), "hard")
    assert again.state.mover.sheet == game.state.mover.sheet


def test_a_twist_finished_before_it_is_solved_gets_its_figures_afterwards(asa):
    plan(MONDAY, TWIST)
    assert "The bonus is 100 points, not 35." in day_page(asa).text
    assert 'href="/rules/forced-classic/?house=bonus:100"' in day_page(asa).text
    game = finish(asa)
    assert game.rules == TWIST.rules
    ASSESSING.do_all_now()
    assert "I am still working these rules out" in day_page(asa).text
    assert Attempt.objects.get().turn_losses is None

    solving.SOLVING.do_all_now()
    preparing.prepare()
    ASSESSING.do_all_now()
    attempt = Attempt.objects.get()
    assert len(attempt.turn_losses) == len(CLASSIC.boxes)
    assert attempt.round.perfect_total == perfect_score(TWIST.rules, bytes.fromhex(game.secret))
    assert "Forced Classic with a twist" in day_page(asa).context["result"].share_text


def test_tomorrows_table_is_solved_the_evening_before_and_kept(db, clock, settings):
    plan(TUESDAY, TWIST)
    Job.objects.all().delete()
    tasks.turn_the_day.apply().get()
    assert not Job.objects.exists()
    clock(MONDAY, "18:01")
    tasks.turn_the_day.apply().get()
    solving.SOLVING.do_all_now()
    assert has_table(TWIST.rules)

    settings.SOLVED_BYTES = 1
    for day, bonus, is_kept in [(TUESDAY, 1, True), (WEDNESDAY, 2, False)]:
        clock(day)
        tasks.turn_the_day.apply().get()
        solving.want(rules_of("forced-classic", f"bonus:{bonus}"))
        solving.SOLVING.do_all_now()
        assert has_table(TWIST.rules) == is_kept


def test_hops_sets_the_medals_that_were_left_to_him(db, monkeypatch):
    monkeypatch.setattr(forecasts, "GAMES", 40)
    plan(MONDAY, SPRINT, wants_medals=True)
    tasks.turn_the_day.apply().get()
    forecasts.FORECASTING.do_all_now()
    tasks.turn_the_day.apply().get()
    assert Challenge.objects.get().targets == play_perfectly(SPRINT, 40).suggested_targets()


def test_each_score_earns_the_best_medal_that_it_reaches(asa):
    plan(MONDAY, Setup(CLASSIC), 200, 250, 300)
    medals = [result(f"p{total}", total).medal for total in (199, 200, 249, 250, 300)]
    assert medals == [None, "bronze", "bronze", "silver", "gold"]
    assert result("Void", 400, is_void=True).medal is None
    assert day_page(asa).text.count('aria-label="Bronze"') == 1 + 2


def test_each_reader_gets_their_own_language_or_the_usual_words(asa):
    plan(MONDAY, None, title="Leap", message="Go", translations={"title_sv": "Skutt"})
    assert "<bdi>Leap</bdi>" in day_page(asa).text
    asa.client.post("/language/", {"language": "sv"})
    assert "<bdi>Skutt</bdi>" in day_page(asa).text
    assert ">Go</p>" in day_page(asa).text


@pytest.mark.parametrize("idea", IDEAS.values(), ids=IDEAS)
def test_every_idea_can_be_solved_and_is_known_again(idea):
    setup = idea.setup(Random(1))
    assert not solving.is_too_large(setup.rules)
    assert bool(setup.opening) == idea.is_sprint
    assert idea_of(setup) is idea


@pytest.mark.parametrize(
    "rules", [*RULES.values(), rules_of("classic", "order:top_first")], ids=lambda rules: rules.key
)
def test_a_drawn_sprint_leaves_as_many_boxes_as_were_asked_for(rules):
    for count in (2, 6):
        setup = sprints.drawn(rules, count, Random(count))
        assert len(setup.opening_sheet.open_boxes) == count
        assert setup == sprints.drawn(rules, count, Random(count))


def test_the_highest_total_of_a_sprint():
    assert sprints.highest_total(SPRINT) == SPRINT.opening_sheet.total + 5 * (4 + 5 + 6) + 50
    last = Setup(CLASSIC, tuple(sprints.leaving_open(CLASSIC, ["chance"], {"yatzy": 50}).items()))
    assert sprints.highest_total(last) == last.opening_sheet.total + 30 + 100


@pytest.mark.parametrize(
    ("totals", "suggested"),
    [
        (range(100), (20, 50, 85)),
        ([1] * 97 + [2, 3, 4], (2, 3, 4)),
        ([1, 2, 3] + [4] * 97, (2, 3, 4)),
        ([0] * 95 + [50] * 5, None),
    ],
)
def test_suggested_targets_rise_and_none_is_certain(totals, suggested):
    assert Trial(tuple(totals)).suggested_targets() == suggested
