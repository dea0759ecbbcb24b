import json
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.models import Mode
from games.services.creation import create_game, person
from rewards.models import Clip, Feature, Viewing
from rewards.table import addition
from tests.rewards.support import add_clip, use_up_throws
from tests.support.people import Person
from tests.support.races import at_once
from tests.support.tables import arrange, play_out, stored
from yatzy.rules import CLASSIC

START, CLAIM = "extra-roll/start", "extra-roll/claim"
BUTTON = 'id="extra-roll"'


@pytest.fixture
def wait(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine.shift


@pytest.fixture
def game(ada):
    return use_up_throws(ada, ada.start())


@pytest.fixture
def earn(ada, wait):
    def earn(game):
        assert ada.post(game, START).status_code == 302
        wait(10)
        assert ada.post(game, CLAIM).status_code == 302

    return earn


def end_turn(ada, game):
    position = stored(game).state.position
    box = next(iter(position.sheet.options(position.dice)))
    assert ada.post(game, "score", box=box, confirm=1).status_code == 302


def assert_refused(player, game, action, words, status=400, **fields):
    before = player.record(game)
    response = player.post(game, action, **fields)
    assert response.status_code == status
    assert words in response.text
    assert player.record(game) == before


@pytest.mark.parametrize("mode", ["solo", "bots", "local"])
def test_a_watched_tip_earns_one_throw_and_makes_the_seat_assisted(ada, earn, mode):
    game = use_up_throws(ada, ada.start(mode))
    page = ada.page(game).text
    assert BUTTON in page
    assert "won’t count for the leaderboards" in page
    assert "/rewards/" not in page

    earn(game)

    record = ada.record(game)
    assert record["moves"][-1] == {"seat": 0, "type": "extra_roll"}
    assert record["rolls_left"] == 1
    assert [seat["assisted"] for seat in record["seats"]] == [True, False][: game.seat_count]
    assert "Here is your extra roll" in ada.page(game).text
    assert BUTTON not in ada.page(use_up_throws(ada, game)).text


def test_a_claim_before_the_clips_time_is_refused(ada, game, wait):
    add_clip(seconds=2)
    assert_refused(ada, game, CLAIM, "earned by watching")
    ada.post(game, START)
    wait(1.999)
    assert_refused(ada, game, CLAIM, "1 second to go")
    wait(0.001)
    assert ada.post(game, CLAIM).status_code == 302


def test_starting_again_starts_the_time_again(ada, game, wait):
    ada.post(game, START)
    wait(9)
    ada.post(game, START)
    wait(2)
    assert_refused(ada, game, CLAIM, "8 seconds to go")


def test_a_second_claim_is_refused(ada, game, earn):
    version = stored(game).version
    earn(game)
    assert_refused(ada, game, CLAIM, "had moved on", 409, version=version)
    assert_refused(ada, game, CLAIM, "has had its extra roll")
    use_up_throws(ada, game)
    for action in (START, CLAIM):
        assert_refused(ada, game, action, "has had its extra roll")


def test_two_claims_at_once_earn_one_throw(transactional_db):
    ada = Person()
    game = use_up_throws(ada, ada.start())
    ada.post(game, START)
    Viewing.objects.update(ends_at=timezone.now())
    version = stored(game).version
    answers = at_once(*[lambda: ada.post(game, CLAIM, version=version).status_code] * 2)
    assert sorted(answers) == [302, 409]
    assert Feature.objects.get().completions == 1


def test_taking_a_box_back_earns_no_second_one(ada, game, earn):
    earn(game)
    end_turn(ada, use_up_throws(ada, game))
    assert ada.post(game, "take-back").status_code == 302
    assert BUTTON not in ada.page(game).text
    for action in (START, CLAIM):
        assert_refused(ada, game, action, "has had its extra roll")


@pytest.mark.parametrize("mode", [Mode.ONLINE, Mode.QUICK, Mode.DAILY, Mode.ARCHIVE])
def test_it_is_refused_online_and_in_the_daily(ada, mode):
    game = use_up_throws(ada, create_game(rules=CLASSIC, mode=mode, seats=[person(ada.player)]))
    Viewing.objects.create(game=game, seat=0, turn=0, ends_at=timezone.now())
    assert BUTTON not in ada.page(game).text
    for action in (START, CLAIM):
        assert_refused(ada, game, action, "only for games alone")


def test_it_is_refused_while_there_are_throws(ada):
    game = ada.start()
    ada.post(game, "roll")
    assert_refused(ada, game, START, "no throws left")


def test_a_clip_counts_only_for_its_own_game_and_turn(ada, game, wait):
    other = use_up_throws(ada, ada.start())
    ada.post(game, START)
    wait(10)
    assert_refused(ada, other, CLAIM, "in the same turn")
    end_turn(ada, game)
    assert_refused(ada, use_up_throws(ada, game), CLAIM, "in the same turn")


def test_each_seat_has_three_in_a_game(ada, earn):
    game = ada.start("local")
    for _ in range(3):
        earn(use_up_throws(ada, game))
        end_turn(ada, game)
        end_turn(ada, use_up_throws(ada, game))
    assert BUTTON not in ada.page(use_up_throws(ada, game)).text
    assert_refused(ada, game, START, "all 3 extra rolls")
    end_turn(ada, game)
    assert "You have 3 left" in ada.page(use_up_throws(ada, game)).text


def test_closing_early_costs_nothing(ada, game):
    before = ada.record(game)
    ada.post(game, START)
    assert ada.record(game) == before
    assert "You have 3 left" in ada.page(game).text


def test_only_the_seated_player_may_watch_or_claim(ada, bo, game, wait):
    ada.post(game, START)
    wait(10)
    assert BUTTON not in bo.page(game).text
    assert bo.client.get(f"/games/{game.pk}/extra-roll/").url == game.get_absolute_url()
    for action in (START, CLAIM):
        assert_refused(bo, game, action, "no seat", 403)


def test_the_clips_page_leads_to_the_table_unless_one_was_started(ada, game, earn):
    url = f"/games/{game.pk}/extra-roll/"
    assert ada.client.get(url).url == game.get_absolute_url()
    assert not Viewing.objects.exists()
    earn(game)
    assert ada.client.get(url).url == game.get_absolute_url()


def test_switched_off(ada, game, wait):
    ada.post(game, START)
    wait(10)
    Feature.objects.update(is_on=False)
    assert BUTTON not in ada.page(game).text
    for action in (START, CLAIM):
        assert_refused(ada, game, action, "switched off")


def test_the_button_costs_no_query_while_there_are_throws(ada, django_assert_num_queries):
    game = arrange(ada.start(), dice=(1, 2, 3, 4, 6), rolls_left=1)
    with django_assert_num_queries(0):
        assert addition(game, (0,)) is None
    game = arrange(game, rolls_left=0)
    with django_assert_num_queries(2):
        assert addition(game, (0,)).side_button


def test_views_and_completions_are_counted(ada, game, earn):
    add_clip()
    ada.post(game, START, tip=1)
    ada.post(game, START)
    earn(game)
    assert Clip.objects.values_list("views", "completions").get() == (2, 1)
    assert Feature.objects.values_list("views", "completions").get() == (1, 0)


def test_starting_clips_without_end_is_refused(ada, game, wait):
    for _ in range(20):
        assert ada.post(game, START).status_code == 302
    assert_refused(ada, game, START, "a lot of clips", 429)


def test_a_clip_that_is_deleted_meanwhile_still_earns_its_throw(ada, game, wait):
    clip = add_clip()
    url = ada.post(game, START).url
    clip.delete()
    assert "A tip from Hops" in ada.client.get(url).text
    wait(2)
    assert ada.post(game, CLAIM).status_code == 302


def test_a_clip_shows_on_its_days_in_the_sites_time_zone(db, settings, time_machine):
    settings.TIME_ZONE = "Europe/Oslo"
    day = date(2030, 5, 17)
    add_clip(title="Today", first_day=day, last_day=day)
    add_clip(title="Always")
    add_clip(title="Paused", is_paused=True)
    midnight = datetime(2030, 5, 17, tzinfo=ZoneInfo("Europe/Oslo")).timestamp()
    whole_day = timedelta(days=1).total_seconds()
    for offset, is_shown in [(-1, False), (0, True), (whole_day - 1, True), (whole_day, False)]:
        time_machine.move_to(midnight + offset, tick=False)
        titles = {clip.title for clip in Clip.objects.showing()}
        assert titles == ({"Always", "Today"} if is_shown else {"Always"})


def test_maxi_cant_save_it_and_the_record_still_verifies(ada, earn, tmp_path):
    game = use_up_throws(ada, ada.start(rules="maxi"))
    earn(game)
    end_turn(ada, game)
    assert ada.record(game)["rolls_left"] == 3
    play_out(game)
    path = tmp_path / "game.json"
    path.write_text(json.dumps(ada.record(game)))
    call_command("verify", str(path))
