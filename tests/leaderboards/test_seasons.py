import random
from datetime import date, timedelta
from statistics import fmean

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import services as accounts
from accounts.models import Player, User
from daily import services as daily
from daily.models import Attempt, Challenge
from leaderboards import league, ownership, tasks
from leaderboards.models import FinalSeason, Title
from leaderboards.seasons import Season, points_by_total
from leaderboards.services import counting, titles
from rounds.models import PlaysAs
from tests.daily.conftest import clock  # noqa: F401
from tests.daily.support import MONDAY, SUNDAY, TUESDAY, past_day, result
from tests.releases.comparing import board_in
from tests.support.people import Person
from tests.support.results import bar, lift, score

pytestmark = pytest.mark.postgres_too

WEEK, MONTH = Season.of("week", MONDAY), Season.of("month", MONDAY)


@pytest.fixture
def travel(clock, db):  # noqa: F811
    return clock


def play(**totals):
    return {name: result(name, total) for name, total in totals.items()}


def named(placed):
    names = {player.pk: player.name for player in Player.objects.all()}
    return [(place, names.get(line.entrant), line.points) for place, line in placed]


def table(season=WEEK):
    return named(league.table_of(season))


def champions():
    """After the minute's task, and the worker."""
    tasks.crown_champions.apply(throw=True)
    titles.CROWNING.do_all_now()
    return stored_champions()


def stored_champions():
    won = Title.objects.order_by("final__span", "final__first", "player")
    return [(title.final.season.key, title.player and title.player.name) for title in won]


def test_a_day_is_worth_as_much_with_five_players_as_with_5000_and_with_many_ties():
    assert points_by_total([90, 300, 200, 201, 250]) == {300: 83, 250: 67, 201: 50, 200: 33, 90: 17}
    chance = random.Random(0)
    for field in (1, 2, 5, 40, 5000):
        for spread in (1, 3, 300):
            totals = [chance.randrange(spread) for _ in range(field)]
            worth = points_by_total(totals)
            assert fmean(worth[total] for total in totals) == pytest.approx(50, abs=0.5)
            assert [worth[total] for total in sorted(worth)] == sorted(worth.values())
            assert 1 <= min(worth.values()) <= max(worth.values()) <= 100


def test_a_week_counts_the_best_five_days_of_members_and_shows_which(travel, client):
    for offset in range(7):
        travel(MONDAY + timedelta(offset))
        play(Ada=100 if offset < 2 else 200, Bo=150)
        result(None, 300), result("Late", 300, plays_as=PlaysAs.UNRANKED)
    assert table() == [(1, "Ada", 5 * 67), (2, "Bo", 2 * 67 + 3 * 33)]
    assert table(MONTH) == [(1, "Ada", 5 * 67 + 2 * 33), (2, "Bo", 2 * 67 + 5 * 33)]
    page = client.get("/leaderboards/seasons/").text
    assert board_in(page)[0].startswith("1 Ada 7 335 Monday 1 March: 33 (dropped)")
    assert page.count("<s>33</s>") == 4


def test_some_players_are_placed_among_themselves(travel):
    played = play(Ada=100, Bo=150, Cy=200)
    club = Player.objects.filter(user__username__in=["Ada", "Bo"]).values("pk")
    assert named(league.table_among(WEEK, club)) == [(1, "Bo", 67), (2, "Ada", 33)]
    alone = league.table_among(WEEK, [played["Ada"].player_id])
    assert (named(alone), league.champions_in(alone)) == ([(1, "Ada", 50)], [])
    assert league.table_among(WEEK, []) == []


def test_over_a_months_end_a_change_of_the_clocks_and_a_void_all_equals_a_rebuild(travel, settings):
    """Clocks go forward on Sunday 28 March, and the month ends on the Wednesday after."""
    settings.TIME_ZONE = "Europe/Stockholm"
    first, chance, scores = date(2027, 3, 24), random.Random(3), {}
    seasons = [Season.from_key(key) for key in ("2027-W12", "2027-W13", "2027-03", "2027-04")]

    def by_hand(season):
        days = {}
        for (day, name), attempt in scores.items():
            field = [other.total for (on, _), other in scores.items() if on == day]
            beaten = sum((attempt.total > t) + (attempt.total == t) / 2 for t in field) + 0.5
            if season.first <= day <= season.last:
                days.setdefault(name, []).append(round(100 * beaten / (len(field) + 1)))
        return {name: sum(sorted(each)[-season.best_days :]) for name, each in days.items()}

    def check():
        shown, won = [table(season) for season in seasons], champions()
        assert [{name: n for _, name, n in each} for each in shown] == list(map(by_hand, seasons))
        cache.clear(), FinalSeason.objects.all().delete(), counting.rebuild()
        assert ([table(season) for season in seasons], stored_champions()) == (shown, won)
        return dict(won)

    for day in (first + timedelta(offset) for offset in range(13)):
        for time, names in [("00:01", ["Ada", "Bo"]), ("23:59", ["Cy", "Di"])]:
            travel(day, time)
            for name in chance.sample(names, chance.randint(1, 2)):
                scores[day, name] = result(name, chance.randrange(200, 205))
        check()
    won = check()
    assert set(won) == {"2027-W12", "2027-W13", "2027-03"}
    for day, name in list(scores):
        if name == won["2027-03"] and day.month == 3:
            daily.void(Attempt.objects.get(pk=scores.pop((day, name)).pk), reason="Knew", by="ed")
    assert check()["2027-03"] != won["2027-03"]


def test_a_champion_waits_for_the_last_close_and_a_tie_makes_two(travel, settings):
    travel(SUNDAY)
    play(Ada=200, Bo=200, Cy=100)
    travel(SUNDAY + timedelta(1), "00:59")
    assert champions() == []
    settings.TIME_ZONE = "Asia/Tokyo"
    assert champions() == []
    travel(SUNDAY + timedelta(1), "10:03")
    assert champions() == [("2027-W09", "Ada"), ("2027-W09", "Bo")]


@pytest.fixture
def won_by_ada(travel, members):
    played = play(Ada=300, Bo=200, Cy=100)
    travel(SUNDAY + timedelta(2))
    assert champions() == [("2027-W09", "Ada")]
    return played


def test_a_bar_moves_a_title_until_it_is_lifted(won_by_ada, members):
    assert table()[0] == (1, "Ada", 75)
    ruling = bar(members[0])
    assert (champions(), table()) == ([("2027-W09", "Bo")], [(1, "Bo", 67), (2, "Cy", 33)])
    lift(ruling)
    assert (champions(), table()[0]) == ([("2027-W09", "Ada")], (1, "Ada", 75))


def test_a_ruling_elsewhere_works_out_no_season_again(won_by_ada):
    bar(Person("Di"))
    titles.order_what_is_due()
    assert not titles.CROWNING.waiting()


def test_nobody_inherits_from_a_champion_who_leaves_unless_staff_rule(won_by_ada, members, client):
    table(), table(MONTH)
    accounts.delete_player(members[0].player)
    counting.rebuild()
    assert champions() == [("2027-W09", None)]
    assert table() == [(1, None, 75), (2, "Bo", 50), (3, "Cy", 25)]
    assert table(MONTH) == [(1, "Bo", 50), (2, "Cy", 25)]
    for path in ("/leaderboards/champions/", WEEK.get_absolute_url()):
        page = client.get(path).text
        assert "A former player" in page
        assert "Ada" not in page
    daily.void(Attempt.objects.get(pk=won_by_ada["Ada"].pk), reason="Knew", by="ed")
    assert champions() == [("2027-W09", "Bo")]


def test_a_member_who_left_barred_gets_their_place_back_with_the_lifting(won_by_ada, members):
    ruling = bar(members[0])
    accounts.delete_player(members[0].player)
    assert champions() == [("2027-W09", "Bo")]
    lift(ruling)
    assert champions() == [("2027-W09", None)]


def test_a_title_is_in_the_download_and_on_a_profile_that_is_not_private(won_by_ada, members):
    ada, bo, _ = members
    score(ada, 200)
    assert ownership.export(ada.player)["titles"] == [{"season": "2027-W09", "points": 75}]
    assert "Week 9, 2027" in bo.client.get("/players/Ada/").text
    accounts.set_privacy(ada.player, is_private=True)
    assert "Week 9, 2027" not in bo.client.get("/players/Ada/").text
    assert "<bdi>Ada</bdi>" in bo.client.get("/leaderboards/champions/").text


def test_a_guest_who_signs_up_joins_the_table_with_the_open_day_only(travel):
    play(Ada=200)
    guest = result(None, 300).player
    travel(TUESDAY)
    today = play(Ada=200)["Ada"]
    guest.attempts.create(round=today.round, plays_as="guest", total=300, ended_at=today.ended_at)
    assert table() == [(1, "Ada", 100)]
    accounts.create_member_player(user=User.objects.create(username="New"), guest=guest)
    assert table() == [(1, "Ada", 83), (2, "New", 67)]


def test_the_dailys_page_says_where_you_stand_in_the_week(travel, members):
    assert "Daily league" not in members[1].client.get("/daily/").text
    play(Ada=300, Bo=200)
    assert "Week 9, 2027: you are No. 2 of 2" in members[1].client.get("/daily/").text


@pytest.mark.parametrize(
    "key", ["2027-W54", "2027-W00", "2027-13", "2027-W10", "2999-12", "2000-01"]
)
def test_a_season_that_has_not_been_is_not_found(travel, client, key):
    play(Ada=200)
    assert client.get(f"/leaderboards/seasons/{key}/").status_code == 404


def test_query_counts_are_the_same_for_a_long_history_and_many_players(travel, members):
    pinned = {
        "/leaderboards/": 14,
        "/leaderboards/seasons/2027-W09/?page=2": 13,
        "/leaderboards/seasons/2027-03/": 13,
        "/leaderboards/champions/": 8,
    }
    travel(SUNDAY + timedelta(2))
    assert members[0].player
    for days, newcomers in [(2, 1), (60, 40)]:
        for number in range(newcomers):
            Player.objects.create(user=User.objects.create(username=f"p{days}-{number}"))
        for day in (SUNDAY - timedelta(offset) for offset in range(days)):
            if not Challenge.objects.filter(date=day).exists():
                past_day(day)
        Attempt.objects.bulk_create(
            (
                Attempt(
                    round=day.round,
                    player=player,
                    plays_as=PlaysAs.RANKED,
                    total=player.pk % 300,
                    ended_at=day.round.closes_at,
                )
                for day in Challenge.objects.select_related("round")
                for player in Player.objects.all()
            ),
            ignore_conflicts=True,
        )
        champions()
        counts = {}
        for path in pinned:
            cache.clear()
            with CaptureQueriesContext(connection) as queries:
                assert members[0].client.get(path).status_code == 200
            counts[path] = len(queries)
        assert counts == pinned
