"""One attempt each, on the same dice, and the result that it gets."""

import re

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from daily.models import Attempt, Challenge
from daily.presenters.result import BEST, qualities
from games.models import Game
from rounds.models import PlaysAs
from rounds.services import ASSESSING
from tests.daily.support import MONDAY, begin, board, day_page, finish, fix_dice, result
from tests.releases.comparing import board_in
from tests.support.results import bar
from tests.support.tables import play_out, stored
from yatzy.rules import RULES
from yatzy.simulation import bot_game


def test_the_same_choices_get_the_same_dice_whatever_salt_is_sent(asa, ada):
    games = [begin(asa), begin(ada)]
    asa.post(games[0], "roll", salt="mine")
    ada.post(games[1], "roll", salt="other")
    first, second = ([move.entry for move in play_out(game).moves.all()] for game in games)
    assert first == second


def test_starting_again_leads_to_the_one_attempt_finished_or_not(asa, ada):
    game = begin(asa)
    assert begin(asa) == game
    play_out(game)
    assert begin(asa) == game
    assert asa.post(game, "again").status_code == 400

    given_up = begin(ada)
    ada.post(given_up, "give-up")
    assert begin(ada) == given_up
    assert "You gave up" in day_page(ada).text
    assert Game.objects.count() == 2


def test_starting_takes_a_post(ada):
    assert ada.client.get("/daily/start/").status_code == 405
    assert ada.client.post("/games/new/", {"mode": "daily", "rules": "classic"}).status_code == 400
    assert not Game.objects.exists()


def test_the_board_ranks_members_and_equal_scores_share_a_rank(ada):
    for name, total in [("Cy", 200), ("Al", 240), (None, 300), ("Bo", 240)]:
        result(name, total)
    result("Di", 350, plays_as=PlaysAs.UNRANKED)
    result("Ed", 350, is_void=True)
    assert board(ada) == [(1, "Al"), (1, "Bo"), (3, "Cy")]


def test_a_bar_keeps_a_result_off_the_board(asa):
    bar(asa)
    finish(asa)
    result("Bo", 5)
    assert board(asa) == [(1, "Bo")]
    assert "left this result off the boards. Their reason: A solver" in day_page(asa).text


def test_the_result_shows_rank_percentile_and_distribution(asa):
    game = finish(asa)
    total = game.seating[0].total
    for name, more in [("Al", 30), ("Bo", 0), ("Cy", -10), (None, -20), (None, 40)]:
        result(name, total + more)
    page = day_page(asa)
    placing = page.context["result"].placing
    assert (placing.rank, placing.out_of, placing.percentile) == (2, 4, 40)
    assert "6 finished games" in page.text
    assert "You are number 2 of 4 so far." in asa.page(game).text


def test_a_guest_sees_where_they_would_stand(ada):
    game = finish(ada)
    result("Al", game.seating[0].total + 1)
    page = day_page(ada)
    assert board(ada) == [(1, "Al")]
    assert page.context["result"].placing.rank == 2
    assert "You would be here" in page.text
    assert "/accounts/signup/" in page.text
    assert "That would be number 2 of 2" in ada.page(game).text


def test_a_long_board_is_paged_and_shows_your_own_row(asa):
    finish(asa)
    for number in range(45):
        result(f"player{number}", 1400 - number)
    assert len(board(asa)) == 10
    assert "Åsa</bdi>" in day_page(asa).text.partition("is-apart")[2]
    assert board(asa, page=5)[-1] == (46, "Åsa")
    for page in ("0", "-1", "9" * 5000, "\0", "x"):
        assert board(asa, page=page)


def test_the_page_makes_as_many_queries_for_a_long_board_as_for_a_short(asa):
    def queries():
        with CaptureQueriesContext(connection) as made:
            day_page(asa)
        return len(made)

    finish(asa)
    day_page(asa)
    few = queries()
    for number in range(8):
        result(f"player{number}", 100 + number)
    assert queries() == few


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_perfect_hops_plays_the_same_dice(asa, rules):
    Challenge.objects.create(date=MONDAY, rules_key=rules.key)
    game = finish(asa, "hard")
    shown = day_page(asa).context
    hops = bot_game(rules, ["hard"], bytes.fromhex(game.secret)).seats[0].sheet.total
    assert shown["perfect_total"] == hops == game.seating[0].total
    assert shown["result"].turns == list(enumerate([BEST] * len(rules.boxes), 1))


def test_the_share_text_shows_each_turns_quality_and_no_dice(asa):
    fix_dice()
    game = begin(asa)
    asa.post(game, "roll")
    asa.post(game, "score", box="yatzy", confirm=1)
    total = play_out(game, "hard").seating[0].total
    assert day_page(asa).context["result"].share_text.splitlines() == [
        "Yatzy Daily, 1 Mar 2027 · Classic",
        f"{total} points",
        "🟥🟢🟢🟢🟢",
        "🟢🟢🟢🟢🟢",
        "🟢🟢🟢",
        "http://testserver/daily/",
    ]


def test_a_turns_quality_follows_what_it_gave_away():
    marks = [quality.key for quality in qualities([0, 0.49, 0.5, 3.99, 4])]
    assert marks == ["best", "best", "slip", "slip", "costly"]


def test_a_box_taken_back_is_no_turn(asa):
    fix_dice()
    game = begin(asa)
    asa.post(game, "roll")
    asa.post(game, "score", box="yatzy", confirm=1)
    asa.post(game, "take-back")
    play_out(game, "hard")
    assert day_page(asa).context["result"].turns == list(enumerate([BEST] * 13, 1))


@pytest.mark.parametrize(("above", "has_badge"), [(0, True), (1, False)])
def test_reaching_the_target_earns_a_badge(asa, above, has_badge):
    total = finish(asa).seating[0].total
    Challenge.objects.update(target=total + above)
    page = day_page(asa)
    assert ("the badge is yours" in page.text) is has_badge
    assert ("🏅" in page.context["result"].share_text) is has_badge


def test_a_finished_attempt_is_assessed_as_pending_work(asa, jorg):
    game, later = finish(asa), finish(jorg)
    assert list(ASSESSING.waiting()) == [game.pk, later.pk]
    ASSESSING.do_now(game.pk)
    assert Attempt.objects.get(turn_losses__isnull=False).game == game
    ASSESSING.do_all_now()
    assert [len(attempt.turn_losses) for attempt in Attempt.objects.all()] == [13, 13]


def test_the_home_card_follows_the_attempt(ada):
    def card():
        return re.search(r"daily-card.*?</section>", ada.client.get("/").text, re.S)[0]

    assert "Classic · same dice for all" in card()
    game = begin(ada)
    assert game.get_absolute_url() in card()
    play_out(game)
    assert f"You scored {stored(game).seating[0].total}." in card()


def test_the_profile_lists_results_and_links_no_game(asa, jorg):
    def section(person):
        page = person.client.get(f"/players/{person.player.name}/").text
        return "".join(re.findall(r'"daily-record-title">.*?</section>', page, re.S))

    game = finish(asa)
    result("Al", 1500)
    call_command("rebuild_stats")  # No worker runs here, and a profile waits for its first result.
    assert section(jorg) == ""
    assert board_in(section(asa)) == [f"2 1 Mar Classic {game.seating[0].total}"]
    assert game.pk not in section(asa)
