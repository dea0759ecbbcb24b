"""House rules are solved when they are first used, and what needs the table waits for it."""

import pytest
from django.utils import timezone
from filelock import FileLock

from core.models import Job
from core.solving import SOLVING
from games.models import Game
from games.services import due
from leaderboards.models import Encounter
from leaderboards.services.counting import COUNTING
from reviews.services import REVIEWING
from tests.support.tables import play_out, stored
from yatzy import bots
from yatzy.house import rules_of
from yatzy.moves import move_for
from yatzy.record import read_entry
from yatzy.replay import replay, steps
from yatzy.solver import has_table, on_demand
from yatzy.solver.storage import table_path

pytestmark = pytest.mark.django_db
SHORT = "bonus:20,three_of_a_kind:off,four_of_a_kind:off,full_house:off,small_straight:off"
RULES = rules_of("classic", SHORT)
TOO_LARGE = {"rules": "maxi", "house": "bonus:51"}


def ask(person, house=SHORT, rules="classic", path="/api/v1/advice/", **extra):
    query = {"rules": rules, "house": house, "dice": "11666", "rolls_left": 2}
    return person.client.get(path, query | ({"dice": "116666"} if rules == "maxi" else {}), **extra)


def progress(person, house=SHORT, rules="classic"):
    return person.client.get("/api/v1/solving/", {"rules": rules, "house": house})


def test_the_api_says_to_wait_and_then_advises(ada):
    for answer in (ask(ada), ask(ada, house=SHORT.upper())):
        assert (answer.status_code, answer.json()) == (202, {"solving": True})
        assert int(answer["Retry-After"]) > 0
    assert SOLVING.waiting().count() == 1
    assert progress(ada).json() == {"outlook": "solvable", "percent": None}
    SOLVING.do_all_now()
    answer = ask(ada)
    assert (answer.status_code, answer.json()["exact"]) == (200, True)
    assert {move["box"] for move in answer.json()["moves"] if "box" in move} == set(RULES.box_index)
    assert progress(ada).json() == {"outlook": "solved", "percent": None}
    assert not SOLVING.waiting().exists()


def test_rules_that_are_too_large_are_played_and_said_to_have_no_coach(ada):
    answer = ask(ada, **TOO_LARGE)
    assert (answer.status_code, "too large" in answer.json()["error"]) == (400, True)
    assert progress(ada, **TOO_LARGE).json()["outlook"] == "too_large"
    assert "too large" in ask(ada, path="/calculator/", **TOO_LARGE).text

    hard = ada.client.post(
        "/games/new/", {"mode": "bots", "players": 2, "level": "hard"} | TOO_LARGE
    )
    assert (hard.status_code, "too large" in hard.text) == (400, True)
    game = ada.start("bots", level="medium", **TOO_LARGE)
    page = ada.page(game).text
    assert ("too large" in page, 'id="teach"' in page) == (True, False)
    assert ada.post(game, "teach", on=1, confirm=1).status_code == 400
    assert not SOLVING.waiting().exists()


@pytest.mark.parametrize(
    ("path", "is_use"),
    [
        ("/calculator/", True),
        ("/api/v1/solving/", False),
        ("/rules/classic/", False),
        ("/house-rules/change/", False),
        ("/", False),
    ],
)
def test_only_a_use_orders_a_solve(ada, path, is_use):
    assert ask(ada, path=path).status_code == 200
    assert SOLVING.waiting().exists() == is_use


def test_a_wrong_question_orders_nothing(ada):
    for answer in (ask(ada, "bonus:x"), progress(ada, "bonus:x")):
        assert (answer.status_code, "bonus" in answer.json()["error"]) == (400, True)
    assert ada.client.get("/api/v1/solving/").status_code == 400
    assert (
        ada.client.get("/api/v1/advice/", {"rules": "classic", "house": SHORT}).status_code == 400
    )
    assert not SOLVING.waiting().exists()


@pytest.mark.postgres_too
def test_the_longest_house_rules_fit_a_job(ada):
    boxes = [f"{box.key}:200+dice" for box in rules_of("maxi", "").boxes[6:]]
    house = ",".join([*boxes, "bonus:200,bonus_at:126,alike:on,order:top_first,saved_throws:off"])
    assert ask(ada, house, "maxi").status_code == 202
    assert len(SOLVING.waiting().get()) > 300


def test_an_address_may_bring_ten_new_sets_an_hour(ada, monkeypatch):
    monkeypatch.setattr("core.limits.time.time", lambda: 1_800_000_000)
    for bonus in [*range(1, 11), *range(1, 11)]:
        assert ask(ada, f"bonus:{bonus}").status_code == 202
    start = {"mode": "solo", "rules": "classic", "house": "bonus:11"}
    for refused in (
        ask(ada, "bonus:11"),
        ask(ada, "bonus:11", path="/calculator/"),
        ada.client.post("/games/new/", start),
    ):
        assert (refused.status_code, "new sets of house rules" in refused.text) == (429, True)
    assert (SOLVING.waiting().count(), Game.objects.count()) == (10, 0)

    assert ada.start(house="bonus:10")
    assert ask(ada, "order:forced,bonus_at:42").status_code == 200
    assert ask(ada, "bonus:11", REMOTE_ADDR="192.0.2.7").status_code == 202


def test_a_solve_waits_for_that_of_another_process_without_failing(ada, settings):
    ask(ada)
    settings.SOLVED_DIR.mkdir(exist_ok=True)
    with FileLock(on_demand.lock_in(settings.SOLVED_DIR)):
        SOLVING.do_all_now()
    assert (has_table(RULES), Job.objects.get().tries) == (False, 0)
    SOLVING.do_all_now()
    assert has_table(RULES)


def bot_steps(game):
    while (game := stored(game)).state.bot_to_move and not game.is_over:
        Game.objects.filter(pk=game.pk).update(due_at=timezone.now())
        due.act_when_due(game.pk, game.version)


def play_rounds(game, count):
    for _ in range(count):
        play_out(game, until=lambda state: state.bot_to_move)
        bot_steps(game)


def test_a_hard_bot_plays_on_medium_until_the_table_comes_and_all_say_so(ada):
    game = ada.start("bots", level="hard", house=SHORT)
    assert "Hard and Champion bots play on Medium" in ada.page(game).text
    play_rounds(game, 2)
    early = len(ada.record(game)["moves"])
    SOLVING.do_all_now()
    assert "solving-notice" not in ada.page(game).text
    play_rounds(game, len(RULES.boxes) - 2)

    record, on_medium = ada.record(game), 0
    assert replay(record).is_finished
    for number, (before, *_) in enumerate(steps(record)):
        entry = record["moves"][number]
        is_choice = entry["seat"] == 1 and before.turn.dice
        assert entry.get("level") == ("medium" if is_choice and number < early else None)
        if is_choice:
            choice = bots.choose(entry.get("level", "hard"), before.position)
            assert read_entry(entry) == move_for(before, choice)
            on_medium += "level" in entry

    assert on_medium >= 2
    for path in ("", "review/"):
        assert (
            f"made {on_medium} choices on Medium" in ada.client.get(f"/games/{game.pk}/{path}").text
        )
    COUNTING.do_all_now()
    assert Encounter.objects.get().level == "medium"


def test_a_review_waits_for_the_table_also_after_it_was_deleted(ada, settings):
    game = play_out(ada.start(house=SHORT))
    page, api = f"/games/{game.pk}/review/", f"/api/v1/games/{game.pk}/review/"
    REVIEWING.do_all_now()
    assert not REVIEWING.waiting().exists()
    for _ in range(2):
        assert page in ada.page(game).text
        for path in (page, f"{page}try/1/"):
            waiting = ada.client.get(path)
            assert (waiting.status_code, "on its way" in waiting.text) == (202, True)
        assert ada.client.get(api).json() == {"solving": True}
        SOLVING.do_all_now()
        [seat] = ada.client.get(api).json()["seats"]
        assert seat["start"] + seat["luck"] - seat["lost"] == pytest.approx(seat["total"])
        assert ada.client.get(page).status_code == 200
        table_path(settings.SOLVED_DIR, RULES).unlink()


def test_opening_a_game_whose_table_is_gone_orders_it_again(ada):
    game = ada.start(house=SHORT)
    Job.objects.all().delete()
    assert "Hops will work out these rules" in ada.page(game).text
    assert SOLVING.waiting().count() == 1


def test_a_pad_orders_a_solve_only_when_dice_are_tapped_in(ada):
    fields = {"rules": "classic", "house": SHORT, "name_1": "Ada"}
    pad = ada.client.post("/scorepad/", fields).url
    assert ada.client.get(pad, {"cell": "0:chance"}).status_code == 200
    assert not SOLVING.waiting().exists()
    asking = {"cell": "0:chance", "dice": "11666", "throws": 1}
    assert "hasn’t worked out these rules yet" in ada.client.get(pad, asking).text
    SOLVING.do_all_now()
    assert "Keep 6-6-6" in ada.client.get(pad, asking).text


def test_a_table_that_is_gone_counts_as_new_rules_but_stops_no_game(ada, monkeypatch):
    monkeypatch.setattr("core.limits.time.time", lambda: 1_800_000_000)
    finished, begun = play_out(ada.start(house=SHORT)), ada.start(house=SHORT)
    for bonus in range(1, 10):
        assert ask(ada, f"bonus:{bonus}").status_code == 202
    Job.objects.all().delete()
    review = f"/games/{finished.pk}/review/"
    assert (ada.client.get(review).status_code, ada.page(begun).status_code) == (429, 200)
    assert not SOLVING.waiting().exists()
    assert ada.client.get(review, REMOTE_ADDR="192.0.2.7").status_code == 202
    assert SOLVING.waiting().count() == 1


@pytest.mark.parametrize(
    ("house", "is_too_large"),
    [("bonus:51", True), ("bonus:50,bonus_at:75", False), ("order:forced", False)],
    ids=["too large", "shipped", "small"],
)
def test_the_start_form_and_the_lobby_know_where_there_is_no_hard_bot(ada, house, is_too_large):
    home = ada.client.get("/", {"rules": "maxi", "house": house})
    assert ("too large" in home.text) == is_too_large
    lobby = ada.page(ada.start("online", "maxi", house=house)).text
    assert ('value="hard"' in lobby, 'value="easy"' in lobby) == (not is_too_large, True)
