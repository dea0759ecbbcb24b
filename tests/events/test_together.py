"""Rounds that the organiser starts, the phones that follow, and the big screen."""

import re
from datetime import timedelta
from random import Random

import pytest
from django.core.cache import cache
from django.utils import timezone

from events import limits, race
from events.models import Circle, Entrant, Event
from events.services.clock import catch_up
from events.views import together
from tests.events.support import (
    about,
    api,
    begin,
    inbox,
    join,
    make,
    page,
    post,
    score,
    start,
    table,
)
from tests.events.test_standings import crowd
from tests.support.people import Person
from tests.support.tables import play_out, stored
from yatzy import bots
from yatzy.dice import dice_from
from yatzy.game import Game
from yatzy.moves import Score, TakeBack, move_for, play
from yatzy.record import write_entry
from yatzy.rules import CLASSIC
from yatzy.sheet import Sheet


@pytest.fixture
def event(olga, ada, bo, monkeypatch):
    monkeypatch.setattr(together, "SHARED_SECONDS", 0)
    event = make(olga, schedule="together")
    join(event, Ada=ada, Bo=bo)
    return event


@pytest.fixture
def wait(clock):
    def wait(seconds):
        clock(f"{timezone.now() + timedelta(seconds=seconds):%Y-%m-%dT%H:%M:%S.%f}")

    return wait


def screen(event, person=None):
    return page(person or Person(), event, "screen/").context


def lanes(event):
    return {lane.name: int(lane.figure) for lane in screen(event)["lanes"]}


def play_turns(game, turns):
    game = play_out(game, until=lambda state: state.mover.sheet.turns_played == turns)
    return game.state.seats[0].sheet.total


def test_nobody_plays_before_the_countdown_is_over(event, olga, ada, wait):
    assert post(ada, event, "play").status_code == 400
    assert post(ada, event, "start").status_code == 403
    assert screen(event)["scene"] == "lobby"

    post(olga, event, "start")
    assert (screen(event)["scene"], screen(event)["countdown"].seconds) == ("countdown", 10)
    assert post(ada, event, "play").status_code == 400
    assert inbox(ada) == []

    wait(10)
    assert inbox(ada) == ["Round 1 of Office cup is open."]
    assert begin(ada, event).round.stage.number == 1
    assert table(olga, event)[0][3] == [None, None]


def test_a_start_from_a_stale_page_skips_no_round(event, olga, wait):
    for _ in range(3):
        assert post(olga, event, "start", round=1).status_code == 302
        wait(6)
    assert [bool(each["opens_at"]) for each in api(olga, event)["rounds"]] == [True, False]


@pytest.mark.parametrize("round", [2, 3, 0, "x"])
def test_rounds_start_in_order(event, olga, round):
    assert post(olga, event, "start", round=round).status_code == 400
    assert post(olga, event, "finish").status_code == 400


def test_an_event_that_runs_by_the_clock_has_no_conductor(olga):
    event = make(olga, schedule="daily")
    assert [post(olga, event, step).status_code for step in ("start", "finish")] == [400, 400]
    assert [page(olga, event, part).status_code for part in ("screen/", "cue/")] == [404, 404]


def test_a_straggler_gets_a_last_call_and_is_then_cut_off(event, olga, ada, bo, wait):
    start(olga, event)
    score(ada, event, 200)
    game = begin(bo, event)
    assert "Last call" not in bo.page(game).text
    assert screen(event, olga)["step"].warning == "1 still playing gets one more minute."

    post(olga, event, "start")
    assert (screen(event)["scene"], screen(event)["countdown"].seconds) == ("race", 60)
    assert "Last call" in bo.page(game).text
    wait(55)
    bo.post(game, "roll")
    assert stored(game).version == 1

    wait(5)
    catch_up()
    assert "Play round 2" in bo.page(game).text
    assert table(olga, event) == [(1, "Ada", 200, [200, None]), (2, "Bo", 0, [0, None])]


def test_the_organiser_need_not_wait_out_a_last_call(event, olga, bo, wait):
    start(olga, event)
    begin(bo, event)
    post(olga, event, "start")
    step = screen(event, olga)["step"]
    olga.client.post(step.url, dict(step.fields))
    wait(10)
    assert begin(bo, event).round.stage.number == 2


def test_the_podium_waits_a_minute_for_whoever_is_playing(event, olga, ada, bo, wait):
    start(olga, event)
    start(olga, event)
    score(ada, event, 200)
    game = begin(bo, event)
    post(olga, event, "finish")
    wait(50)
    post(olga, event, "finish")
    assert screen(event)["scene"] == "race"
    assert "Last call" in bo.page(game).text

    wait(10)
    assert screen(event)["winners"] == ["Ada"]
    assert event.entrants.get(has_won=True).player == ada.player


def test_a_phone_is_told_only_news(event, olga, ada, wait, django_assert_num_queries):
    waiting = page(ada, event).context["cue"]
    assert (waiting.follows, waiting.reload_seconds) == (False, 8)
    with django_assert_num_queries(3):
        assert ada.client.get(waiting.poll_url).status_code == 204

    post(olga, event, "start")
    wait(7)
    counting = ada.client.get(waiting.poll_url).context["cue"]
    assert (counting.follows, counting.reload_seconds) == (True, 3)

    wait(3)
    assert page(ada, event).context["cue"].reload_seconds is None
    begin(ada, event)
    assert not page(ada, event).context["cue"].follows

    about(olga, event, ada, "remove")
    assert ada.client.get(waiting.poll_url)["HX-Redirect"] == event.get_absolute_url()


@pytest.mark.parametrize(("others", "milliseconds"), [(98, 10_000), (498, 30_000)])
def test_a_crowd_spreads_its_starts(event, olga, ada, others, milliseconds):
    Entrant.objects.bulk_create(Entrant(event=event) for _ in range(others))
    start(olga, event)
    assert page(ada, event).context["cue"].spread_milliseconds == milliseconds


def test_only_the_latest_table_follows_the_event(event, olga, ada):
    start(olga, event)
    game = score(ada, event, 200)
    cue = re.search(r'id="cue" hidden hx-get="([^"]+)', ada.page(game).text)[1].replace("amp;", "")
    assert ada.client.get(cue).status_code == 204

    start(olga, event)
    assert ada.client.get(cue)["HX-Redirect"] == event.get_absolute_url()
    assert 'id="cue"' not in ada.page(game).text


def test_the_race_shows_no_turn_that_someone_has_yet_to_play(event, olga, ada, bo):
    start(olga, event)
    quick = begin(ada, event)
    after_two, _after_five = play_turns(quick, 2), play_turns(quick, 5)
    assert lanes(event) == {"Ada": 0, "Bo": 0}

    slow = play_turns(begin(bo, event), 2)
    assert lanes(event) == {"Ada": after_two, "Bo": slow}
    play_out(quick)
    assert lanes(event) == {"Ada": after_two, "Bo": slow}
    assert "data-face" not in page(olga, event, "screen/").text


def test_the_race_goes_on_without_an_idler_and_never_turns_back(event, olga, ada, bo, wait):
    start(olga, event)
    idle, quick = begin(bo, event), begin(ada, event)
    after_one = play_turns(idle, 1)
    wait(46)
    after_five = play_turns(quick, 5)
    assert lanes(event) == {"Ada": after_five, "Bo": after_one}

    after_two = play_turns(idle, 2)
    assert lanes(event) == {"Ada": after_five, "Bo": after_two}
    after_six = play_turns(quick, 6)
    assert lanes(event) == {"Ada": after_six, "Bo": after_two}


def test_earlier_totals_are_the_engines_with_take_backs_and_extra_yatzys():
    random, extra_yatzys = Random(1), 0
    for number in range(6):
        fair = dice_from(bytes([number]) * 32)
        source = fair if number % 2 else lambda throw, count: (6,) * count
        game, entries, totals = Game.new(CLASSIC), [], {0: 0}
        while not game.is_over:
            move = move_for(game, bots.choose("medium", game.position))
            if game.last_score and not game.turn.dice and random.random() < 0.3:
                move = TakeBack(0)
            before, game = game, play(game, move, source)
            entries.append(write_entry(before, move, game))
            if isinstance(move, Score):
                totals[game.seats[0].sheet.turns_played] = game.seats[0].sheet.total
        extra_yatzys += game.seats[0].sheet.extra_yatzys
        empty = Sheet.of(CLASSIC)
        assert {turn: race.sheet_after(turn, entries, empty).total for turn in totals} == totals
    assert extra_yatzys


def test_between_rounds_the_screen_shows_the_standings_but_spoils_no_podium(olga, ada, bo):
    event, shown = make(olga, schedule="together", rounds=3), []
    join(event, Ada=ada, Bo=bo)
    for _ in range(3):
        start(olga, event)
        games = [play_out(begin(person, event)) for person in (ada, bo)]
        shown.append((screen(event)["heading"], lanes(event)["Ada"], games[0].seating[0].total))
    first, second, third = (total for _heading, _lane, total in shown)
    assert [each[:2] for each in shown] == [
        ("Round 1 of 3", first),
        ("Standings after round 2", first + second),
        ("Round 3 of 3", third),
    ]


@pytest.mark.postgres_too
@pytest.mark.parametrize("size", [1, 120])
def test_the_screens_queries_are_the_same_however_many_play(
    event, olga, ada, size, django_assert_num_queries
):
    start(olga, event)
    crowd(event, size)
    play_turns(begin(ada, event), 1)
    cache.clear()
    projector = Person()
    with django_assert_num_queries(6):
        shown = screen(event, projector)
    assert len(shown["lanes"]) == (8 if size > 10 else size + 2)
    if size == 1:  # A crowd takes turns by the clock.
        assert Person().client.get(shown["poll_url"]).status_code == 204


def test_only_the_organiser_sees_the_button(event, olga, ada):
    assert screen(event, olga)["step"].label == "Start round 1"
    assert screen(event, ada)["step"] is None


def by_code(code):
    return Person().client.get("/join/", {"code": code})


def test_a_code_is_forgiving_and_works_only_while_joining_is_open(event, olga):
    assert by_code(f" {event.code[:3].lower()} - {event.code[3:]} ").url == event.get_absolute_url()
    assert {by_code(code).status_code for code in ("-", "\0", "A" * 500)} == {404}

    post(olga, event, "joining", open=0)
    assert by_code(event.code).status_code == 404
    assert event.code[:3] + " " not in page(olga, event, "screen/").text
    post(olga, event, "joining", open=1)
    post(olga, event, "close")
    assert by_code(event.code).status_code == 404


def test_a_code_opens_no_event_of_a_circle(event):
    Event.objects.update(circle=Circle.objects.create(name="Family"))
    assert by_code(event.code).status_code == 404
    assert page(Person(), event, "screen/").status_code == 404


def test_only_wrong_codes_are_counted_and_then_a_right_one_is_refused_too(event, wait):
    for _ in range(limits.WRONG_CODES.most):
        assert by_code(event.code).status_code == 302
        assert by_code("AAAAAA").status_code == 404
    assert by_code(event.code).status_code == 429
    wait(600)
    assert by_code(event.code).status_code == 302


def test_the_last_round_is_offered_on_the_page(event, olga, ada):
    start(olga, event)
    start(olga, event)
    assert "Play round 2" in page(ada, event).text
    score(ada, event, 200)
    assert "no more rounds" in page(ada, event).text
