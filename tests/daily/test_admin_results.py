"""A day's figures, its CSV, and voiding."""

import csv
import io

import pytest

from daily.models import Attempt
from daily.selectors import Streak, streak_of
from rulings.models import Ruling
from tests.daily.support import MONDAY, TUESDAY, WEDNESDAY, begin, board, day_page, finish, result

DAY = f"/admin/daily/challenge/{MONDAY}/"


def rule(editor, attempt, act, reason="Knew the dice"):
    path = f"/admin/daily/attempt/{attempt.pk}/change/"
    return editor.client.post(path, {"act": act, "reason": reason}, follow=True)


def test_a_day_shows_players_completion_and_distribution(editor, ada, clock):
    secret = begin(ada).secret
    for name, total in [("Al", 200), ("Bo", 250), (None, 150)]:
        result(name, total)
    page = editor.client.get(DAY)
    turnout = page.context["turnout"]
    assert (turnout.players, turnout.guests, turnout.completion) == (4, 2, 75)
    assert "3 finished games, guests’ included. The mean is 200 points." in page.text
    assert secret not in page.text
    clock(TUESDAY, "01:00")
    assert secret in editor.client.get(DAY).text


def test_the_csv_holds_every_attempt_and_names_stay_text(editor, ada):
    ada.start(mode="online", name="=1+1")
    begin(ada)
    result("Åsa", 200)
    result("Bo", 250, is_void=True)
    text = editor.client.get(f"{DAY}results.csv").content.decode("utf-8-sig")
    columns = ("Rank", "Player", "State", "Score", "Voided")
    assert [[row[name] for name in columns] for row in csv.DictReader(io.StringIO(text))] == [
        ["", "Bo", "Finished", "250", "yes"],
        ["1", "Åsa", "Finished", "200", "no"],
        ["", "'=1+1", "Playing", "", "no"],
    ]


def test_ranks_and_streaks_follow_a_void_and_a_restore_and_both_are_logged(editor, asa, clock):
    for day in (MONDAY, TUESDAY, WEDNESDAY):
        clock(day)
        finish(asa)
        result("Bo", 5)
    attempt = Attempt.objects.get(player=asa.player, round__challenge__date=TUESDAY)

    rule(editor, attempt, "void")
    assert (board(asa, TUESDAY), streak_of(asa.player)) == ([(1, "Bo")], Streak(1, 1))
    assert "An editor has voided this attempt" in day_page(asa, TUESDAY).text
    assert "voided already" in rule(editor, attempt, "void").text

    rule(editor, attempt, "restore", "<i>Just lucky</i>")
    assert (board(asa, TUESDAY), streak_of(asa.player)) == ([(1, "Åsa"), (2, "Bo")], Streak(3, 3))
    log = Ruling.objects.values_list("made_by", "reason", "lifted_by", "lift_reason")
    assert list(log) == [("edda", "Knew the dice", "edda", "<i>Just lucky</i>")]
    assert "Knew the dice" in editor.client.get("/admin/daily/ruling/", follow=True).text
    for page in (f"daily/attempt/{attempt.pk}", f"rulings/ruling/{Ruling.objects.get().pk}"):
        assert "&lt;i&gt;Just lucky" in editor.client.get(f"/admin/{page}/change/").text


def test_a_void_gives_no_new_attempt_and_outlasts_the_end_of_the_game(editor, asa):
    game = begin(asa)
    rule(editor, Attempt.objects.get(), "void")
    assert finish(asa) == game
    assert board(asa) == []


@pytest.mark.parametrize(
    ("act", "reason"), [("void", ""), ("void", " \0 "), ("void", "x" * 301), ("burn", "Why not")]
)
def test_a_ruling_needs_an_act_and_a_reason(editor, act, reason):
    assert "errorlist" in rule(editor, result("Bo", 5), act, reason).text
    assert not Ruling.objects.exists()
    assert not Attempt.objects.get().is_void


def test_attempts_are_found_by_day_and_by_name(editor, clock):
    def found(**query):
        listed = editor.client.get("/admin/daily/attempt/", query).context["cl"].result_list
        return [attempt.total for attempt in listed]

    result("Al", 1)
    clock(TUESDAY)
    result("Al", 2)
    result("Bo", 3)
    assert (found(day=MONDAY), found(q="al"), found(day=WEDNESDAY)) == ([1], [2, 1], [])


@pytest.mark.parametrize("name", ["day", "kind", "q", "o", "p", "id", "entry", "_to_field"])
@pytest.mark.parametrize("value", ["\0", "9" * 30, "-1", "\u202e☃"])
def test_a_bad_filter_is_no_server_error(editor, name, value):
    result("Al", 1)
    assert editor.client.get("/admin/daily/attempt/", {name: value}, follow=True).status_code < 500
