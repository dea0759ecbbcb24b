"""What the site does by itself: bots' turns, clocks, lobbies that expire, and reminders."""

from datetime import timedelta
from functools import partial

import pytest

from accounts.models import Player
from games import tasks
from games.models import Game
from games.services import heartbeat, schedule
from tests.accounts.members import confirm_email
from tests.games.support import online_game, run_task, seconds_left, take_turn
from tests.support.people import Person
from tests.support.races import at_once
from tests.support.tables import all_but, arrange, play_out, stored
from yatzy.replay import replay
from yatzy.rules import RULES

pytestmark = pytest.mark.usefixtures("wait")


@pytest.mark.parametrize(
    ("fast", "steps"), [(False, [3, 0.6, 1, 1]), (True, [3, 0.25, 0.25, 0.25])]
)
def test_a_bot_leaves_three_seconds_to_take_back_and_then_makes_up_for_them(ada, wait, fast, steps):
    Player.objects.filter(pk=ada.player.pk).update(fast_bots=fast)
    game = ada.start("bots", players=3)
    take_turn(ada, game)
    assert run_task(game).version == 2
    pauses = {}
    while (game := stored(game)).state.bot_to_move:
        turn = game.state.turn
        pauses.setdefault((turn.seat, bool(turn.dice)), set()).add(seconds_left(game))
        wait(seconds_left(game))
        assert run_task(game).version == game.version + 1
    assert list(pauses.values()) == [{step} for step in steps]


def test_a_box_can_be_taken_back_until_the_bot_is_waved_on(ada, bo, wait):
    game = ada.start("bots")
    assert ada.post(game, "go-on").status_code == 302
    take_turn(ada, game)
    wait(2.9)
    assert ada.post(run_task(game), "take-back").status_code == 302
    assert stored(game).due_at is None
    ada.post(game, "score", box="chance")
    assert ("Go on, Hops" in ada.page(game).text, "Go on" in bo.page(game).text) == (True, False)
    assert bo.post(game, "go-on").status_code == 403

    assert [ada.post(game, "go-on").status_code for _ in range(2)] == [302, 302]
    record = ada.record(game)
    assert [move["seat"] for move in record["moves"]] == [0, 0, 0, 0, 1]
    assert replay(record) == stored(game).state
    assert ada.post(game, "take-back").status_code == 400


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("rules", ["classic", "scandinavian", "forced-scandinavian", "maxi"])
def test_bots_finish_when_only_yatzy_is_open(ada, let_bots_play, rules, level):
    sheet = all_but(RULES[rules], RULES[rules].yatzy_box.key)
    game = arrange(ada.start("bots", rules, level=level), sheets={0: sheet, 1: sheet})
    take_turn(ada, game)
    assert let_bots_play(game).status == "finished"


@pytest.mark.parametrize("mode", ["bots", "online"])
def test_a_task_delivered_twice_acts_once(transactional_db, ada, bo, wait, mode):
    if mode == "bots":
        take_turn(ada, game := ada.start("bots"))
    else:
        game, *_ = online_game(ada, bo)
    wait(seconds_left(game))
    version = stored(game).version
    at_once(*[partial(run_task, game, version)] * 4)
    wait(100)
    assert run_task(game, version).version == version + 1


def test_the_sweep_queues_only_what_is_due(ada, bo, wait, monkeypatch):
    ada.start()
    online_game(ada, bo)
    take_turn(ada, due := ada.start("bots"))
    wait(1)
    queued = []
    monkeypatch.setattr(schedule, "queue", lambda *task: queued.append(task[:2]))
    tasks.sweep.apply(throw=True)
    assert queued == [(due.pk, 2)]


def test_the_sweep_leaves_a_step_to_the_move_before_it_until_it_is_late(ada, wait, monkeypatch):
    take_turn(ada, game := ada.start("bots"))
    wait(3)
    run_task(game)
    queued = []
    monkeypatch.setattr(schedule, "queue", lambda *task: queued.append(task[:2]))
    tasks.sweep.apply(throw=True)
    assert queued == []
    wait(1)
    tasks.sweep.apply(throw=True)
    assert queued == [(game.pk, 3)]


@pytest.mark.parametrize(("pace", "after_throw"), [("fast", 20), ("steady", 60), ("days", 259_190)])
def test_a_move_clock_starts_afresh_at_each_throw(ada, bo, wait, pace, after_throw):
    game, first, _ = online_game(ada, bo, pace=pace)
    wait(10)
    first.post(game, "roll")
    assert seconds_left(game) == after_throw


def test_hops_finishes_a_turn_whose_clock_ran_out(ada, bo, wait, let_bots_play):
    game, first, _ = online_game(ada, bo)
    wait(59)
    assert run_task(game).version == 1
    wait(1)
    run_task(game)
    assert first.post(game, "roll").status_code == 403
    assert seconds_left(let_bots_play(game)) == 60
    timeout, *moves = first.record(game)["moves"]
    assert timeout == {"seat": game.state.turn.seat, "type": "timeout"}
    assert ({move["by"] for move in moves}, moves[-1]["type"]) == ({"bot"}, "score")


def test_a_move_at_its_deadline_and_the_timeout_exclude_each_other(transactional_db, wait):
    for _ in range(8):
        game, first, _ = online_game(Person(), Person())
        wait(60)
        answer, _ = at_once(
            partial(first.post, game, "roll", version=1), partial(run_task, game, 1)
        )
        [move] = first.record(game)["moves"]
        assert (move["type"], answer.status_code) in [("roll", 302), ("timeout", 409)]


@pytest.mark.parametrize(("mode", "reclaiming"), [("online", 302), ("quick", 400)])
def test_two_timeouts_in_a_row_forfeit(ada, bo, time_out, mode, reclaiming):
    game, first, second = online_game(ada, bo, mode)
    seat = game.state.turn.seat
    assert not time_out(game).state.seats[seat].forfeit
    take_turn(second, game)
    assert time_out(game).state.seats[seat].forfeit
    assert ("Take my seat back" in first.page(game).text) == (reclaiming == 302)

    left = seconds_left(game)
    assert first.post(game, "reclaim").status_code == reclaiming
    assert bool(stored(game).state.seats[seat].forfeit) == (reclaiming == 400)
    assert seconds_left(game) == left
    assert replay(first.record(game)) == stored(game).state


def test_whoever_resigns_places_last_and_stays_out(ada, bo, wait):
    game, first, second = online_game(ada, bo)
    wait(50)
    second.post(game, "give-up")
    assert seconds_left(game) == 10
    assert second.post(game, "reclaim").status_code == 400
    assert game.pk not in second.client.get("/").text
    places = [seat["place"] for seat in first.record(play_out(game))["seats"]]
    assert places[game.state.turn.seat] == 1 < places[1 - game.state.turn.seat]


def test_a_table_where_everyone_has_forfeited_is_abandoned(ada, bo, time_out):
    game, *_ = online_game(ada, bo)
    statuses = [time_out(game).status for _ in range(4)]
    assert statuses == ["playing"] * 3 + ["abandoned"]
    assert replay(ada.record(game)) == stored(game).state


def test_an_unused_lobby_expires(ada, wait):
    game = ada.start("online")
    wait(timedelta(hours=23))
    assert run_task(game).status == "waiting"
    wait(timedelta(hours=1))
    assert run_task(game).status == "abandoned"


def test_time_while_the_site_was_down_counts_against_nobody(ada, bo, wait, time_machine):
    game, *_ = online_game(ada, bo)
    wait(15)
    time_machine.shift(600)
    later, *_ = online_game(Person(), Person())
    time_machine.shift(20)
    assert run_task(game).version == 1, "A worker alone must not time anyone out."
    heartbeat.beat()
    assert (seconds_left(game), seconds_left(later)) == (45, 60)
    time_machine.shift(1)
    heartbeat.beat()
    assert seconds_left(game) == 44


@pytest.mark.parametrize(("asked", "confirmed"), [(True, True), (False, True), (True, False)])
def test_a_member_who_wants_it_is_reminded_once_a_turn(db, wait, mailoutbox, asked, confirmed):
    wanted = asked and confirmed
    people = [Person(name, email=f"{name}@example.org") for name in ("ada", "bo")]
    for person in people:
        Player.objects.filter(pk=person.player.pk).update(email_reminders=asked)
        if confirmed:
            confirm_email(person.user)
    game, first, _ = online_game(*people, pace="days")
    online_game(*people)
    for minutes, sent in ((59, 0), (1, wanted), (60, wanted)):
        wait(timedelta(minutes=minutes))
        tasks.send_reminders.apply(throw=True)
        assert len(mailoutbox) == sent
    if wanted:
        assert mailoutbox[0].to == [first.user.email]
        assert game.get_absolute_url() in mailoutbox[0].body
    assert not Game.objects.filter(remind_at__isnull=False).exists()


def test_a_timeout_spends_no_saved_throws(ada, bo, time_out):
    game, *_ = online_game(ada, bo, rules="maxi")
    seat = arrange(game, rolls_left=13).state.turn.seat
    assert time_out(game).state.seats[seat].saved_throws >= 10


def test_resigning_after_a_timeout_raises_the_version(ada, bo, time_out):
    game, first, _ = online_game(ada, bo)
    for _ in range(3):
        version = time_out(game).version
    first.post(game, "give-up")
    assert stored(game).version == version + 1
    assert first.post(game, "reclaim").status_code == 400
