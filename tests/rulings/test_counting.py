"""Whichever page a ruling is made on, it holds everywhere, and outlives everyone concerned."""

import csv
import io
import json

import pytest
from django.contrib.admin.models import LogEntry

from accounts import services as accounts
from daily.models import Attempt
from daily.selectors import Streak, streak_of
from leaderboards.selectors import Career
from reviews.selectors import progress_of
from rulings.models import Ruling
from tests.daily.support import MONDAY, TUESDAY, begin, board, day_page, finish, result
from tests.reviews.games import review_for
from tests.support.results import bar, count_all, lift, really_play, void
from tests.support.tables import stored

pytestmark = pytest.mark.postgres_too


def void_as_attempt(staff, attempt, act="void"):
    path = f"/admin/daily/attempt/{attempt.pk}/change/"
    return staff.client.post(path, {"act": act, "reason": "Saw the dice"}, follow=True)


def void_as_game(staff, attempt):
    staff.client.post(
        "/admin/rulings/ruling/void/", {"game": attempt.game_id, "reason": "Saw the dice"}
    )


def downloads(person):
    table = person.client.get("/accounts/download/games.csv").getvalue().decode("utf-8-sig")
    everything = person.client.get("/accounts/download/everything.json").getvalue()
    return list(csv.DictReader(io.StringIO(table))), json.loads(everything)


@pytest.mark.parametrize("voiding", [void_as_attempt, void_as_game])
def test_a_voided_daily_counts_nowhere_until_the_void_is_lifted(asa, staff, voiding):
    def everywhere():
        count_all()
        [row], everything = downloads(asa)
        return {
            "board": bool(board(asa)),
            "streak": streak_of(asa.player) == Streak(1, 1),
            "profile": bool(Career(asa.player).total.scores),
            "accuracy": bool(progress_of(asa.player, is_own=True).accuracies),
            "history": "Voided: Saw the dice" not in asa.client.get("/players/Åsa/").text,
            "home": "voided" not in asa.client.get("/").text,
            "table": "voided" not in asa.page(game).text,
            "games.csv": row["voided"] == "False",
            "games": not everything["games"][0]["voided"],
            "reviews": not everything["reviews"][0]["voided"],
            "daily": not everything["daily"]["attempts"][0]["voided"],
            "statistics": not everything["statistics"]["voided_games"],
        }

    game = finish(asa)
    review_for(game)
    counting = everywhere()
    assert all(counting.values()), counting
    voiding(staff, Attempt.objects.get())
    assert everywhere() == dict.fromkeys(counting, False)
    void_as_attempt(staff, Attempt.objects.get(), "restore")
    assert everywhere() == counting

    everything = downloads(asa)[1]
    [ruling] = everything["rulings"]
    assert (ruling["kind"], ruling["game"], ruling["reason"]) == ("void", game.id, "Saw the dice")
    assert ruling["lifted_at"]
    assert [act["voids"] for act in everything["daily"]["attempts"][0]["rulings"]] == [False, True]


def test_a_voided_game_leaves_the_accuracy_the_luck_and_the_mistakes(asa):
    review_for(stored(really_play(asa)))
    before = progress_of(asa.player, is_own=True)
    game = really_play(asa)
    review_for(stored(game))
    assert progress_of(asa.player, is_own=True).luck_games == 2
    void(game)
    assert progress_of(asa.player, is_own=True) == before


@pytest.mark.parametrize("kind", ["void", "bar"])
def test_a_ruling_keeps_a_score_off_a_closed_board_after_its_account_goes(asa, ada, clock, kind):
    game = finish(asa)
    result("Bo", 5)
    clock(TUESDAY)
    ruling = void(game) if kind == "void" else bar(asa)
    accounts.delete_player(asa.player)
    assert board(ada, MONDAY) == [(1, "Bo")]
    assert "1 finished game, with 5 points" in day_page(ada, MONDAY).text
    lift(ruling)
    assert board(ada, MONDAY) == [(1, "A former player"), (2, "Bo")]


def test_a_former_players_score_can_still_be_voided(asa, editor, clock):
    finish(asa)
    clock(TUESDAY)
    accounts.delete_player(asa.player)
    assert "The attempt is voided" in void_as_attempt(editor, Attempt.objects.get()).text
    assert board(editor, MONDAY) == []


def test_the_log_outlives_the_staff_member_and_the_player(asa, editor, staff):
    finish(asa)
    void_as_attempt(editor, Attempt.objects.get())
    assert LogEntry.objects.get().change_message == "Voided. Saw the dice"
    bar(asa)
    for person in (asa, editor):
        accounts.delete_player(person.player)
    assert list(Ruling.objects.in_force().values_list("names", "made_by", "reason")) == [
        ("Åsa", "staff", "A solver"),
        ("Åsa", "edda", "Saw the dice"),
    ]
    for ruling in Ruling.objects.all():
        page = staff.client.get(f"/admin/rulings/ruling/{ruling.pk}/change/").text
        assert str(ruling) in page
        assert f"<bdi>{ruling.made_by}</bdi>" in page


def test_a_player_voided_in_mid_game_is_told_and_can_play_on(asa, editor):
    game = begin(asa)
    void_as_attempt(editor, Attempt.objects.get())
    polled = asa.client.get(f"/games/{game.id}/table/", {"version": game.version})
    assert "Staff have voided this game, so it counts for nothing." in polled.text
    assert "Their reason: Saw the dice" in day_page(asa).text
    ending = asa.page(finish(asa)).text
    assert "Their reason: Saw the dice" in ending
    assert "You are number" not in ending


def test_only_its_players_read_why_a_game_was_voided(members):
    ada, bo, watcher = members
    game = really_play(ada, bo, mode="quick")
    void(game, "<i>Fixed</i>")
    assert "Their reason: &lt;i&gt;Fixed" in bo.page(game).text
    watched = watcher.page(game).text
    assert "Staff have voided this game" in watched
    assert "Fixed" not in watched
    assert "rating-changes" not in watched


def test_an_editor_is_told_why_a_barred_player_has_no_rank(asa, editor):
    finish(asa)
    bar(asa)
    attempt = editor.client.get(f"/admin/daily/attempt/{Attempt.objects.get().pk}/change/").text
    assert "so the attempt has no rank. The reason: A solver" in attempt
    assert ">Barred</span>" in editor.client.get("/admin/daily/attempt/").text
    table = editor.client.get(f"/admin/daily/challenge/{MONDAY}/results.csv").content
    [row] = csv.DictReader(io.StringIO(table.decode("utf-8-sig")))
    assert (row["Rank"], row["Voided"], row["Barred"]) == ("", "no", "yes")
    assert streak_of(asa.player) == Streak(1, 1)
