import json

import httpx
import pytest
from kombu.exceptions import OperationalError

from core.child import ChildFailed
from games.models import Game
from games.records import record_of
from reviews import services
from reviews.analysis import in_child
from reviews.models import ReviewedSeat, StoredReview
from reviews.services import REVIEWING
from tests.reviews.games import finished, review_for
from tests.reviews.records import bot
from tests.support.people import Person
from tests.support.races import at_once
from tests.support.services import wait_for
from tests.support.tables import all_but, arrange, play_out, stored
from yatzy import replay
from yatzy.house import with_house
from yatzy.moves import TakeBack, play
from yatzy.review import review_of, storing
from yatzy.rules import CLASSIC, MAXI, RULES
from yatzy.solver import has_table, use_tables_in
from yatzy.solver.builder.solve import solve
from yatzy.solver.storage import table_path, write_table

pytestmark = pytest.mark.postgres_too


@pytest.fixture
def analyses(monkeypatch):
    """The ids of the games that the solver was asked about."""
    asked = []

    def counted(function, record, secret):
        asked.append(json.loads(record)["id"])
        return in_child(function, record, secret)

    monkeypatch.setattr(services, "in_child", counted)
    return asked


def test_it_is_computed_once_and_reads_back_the_same(ada, analyses):
    game = finished(ada, levels=("easy", "medium"), rules=MAXI)
    REVIEWING.do_all_now()
    services.order_review(game)
    REVIEWING.do_all_now()
    assert review_for(stored(game)) == review_of(record_of(game))
    assert analyses == [game.pk]
    assert ReviewedSeat.objects.get().seat == game.seating[0]


def test_a_stored_review_replays_no_box_that_was_taken_back(ada, monkeypatch):
    easy, regrets = bot("easy"), iter([True, True, False] * 13)

    def dithering(state):
        return TakeBack(0) if state.last_score and next(regrets) else easy(state)

    game = finished(ada, moves=dithering)
    whole = review_of(record_of(game))
    assert review_for(game) == whole
    replayed = []
    monkeypatch.setattr(replay, "play", lambda *move: replayed.append(move) or play(*move))
    review_for(game)
    assert len(replayed) == len(whole.events) == game.moves.count() - 48


def test_the_child_uses_the_operators_tables(ada, tmp_path, request):
    rules = with_house(RULES["forced-classic"], "bonus:0,extra_yatzy:0")
    write_table(solve(rules), table_path(tmp_path, rules))
    request.addfinalizer(lambda: use_tables_in(None))
    use_tables_in(tmp_path)
    game = finished(ada, rules=rules)
    assert review_for(game) == review_of(record_of(game))
    use_tables_in(None)
    assert not in_child(has_table, rules)


def test_the_child_does_a_review_without_django(ada):
    review_for(finished(ada))
    modules = in_child(eval, "list(__import__('sys').modules)")
    assert ("yatzy.review" in modules, "django" in modules) == (True, False)


def test_another_format_is_computed_anew(ada, analyses):
    game = finished(ada)
    first = review_for(game)
    StoredReview.objects.update(format=storing.FORMAT + 1, facts={"something": "else"})
    assert review_for(game) == review_for(game) == first
    assert len(analyses) == 2


def test_a_move_succeeds_without_the_broker_and_the_review_catches_up(
    ada, monkeypatch, django_capture_on_commit_callbacks, caplog
):
    def away(*args, **kwargs):
        raise OperationalError("connection refused")

    monkeypatch.setattr("celery.canvas.Signature.apply_async", away)
    with django_capture_on_commit_callbacks(execute=True):
        finished(ada)
    assert "core.work waits" in caplog.text
    assert not StoredReview.objects.exists()
    REVIEWING.do_all_now()
    assert StoredReview.objects.get().format == storing.FORMAT


def test_a_task_gives_up_on_an_unsound_or_deleted_game(ada):
    play_out(arrange(ada.start(), sheets={0: all_but(CLASSIC, "chance")}))
    REVIEWING.order("gone")
    REVIEWING.do_all_now()
    assert not REVIEWING.waiting().exists()
    assert not StoredReview.objects.exists()


def test_a_game_deleted_during_the_work_stores_nothing(ada, monkeypatch):
    def deleting(*call):
        Game.objects.all().delete()
        return in_child(*call)

    monkeypatch.setattr(services, "in_child", deleting)
    REVIEWING.do_now(finished(ada).pk)
    assert not StoredReview.objects.exists()
    assert not ReviewedSeat.objects.exists()


def test_two_at_once_work_it_out_once(transactional_db, analyses):
    game = finished(Person())
    first, second = at_once(*[lambda: review_for(stored(game))] * 2)
    assert first == second
    assert ReviewedSeat.objects.count() == 1
    assert analyses == [game.pk]


def test_a_real_worker_computes_it_when_the_game_ends(site):
    ada = Person()
    game = play_out(ada.start(), until=lambda state: state.mover.sheet.turns_played == 12)
    with site_client(site, ada) as client:
        for action, fields in [("roll", {}), ("score", {"confirm": 1})]:
            game = stored(game)
            box = game.state.mover.sheet.open_boxes[0].key
            data = {"version": game.version, "box": box, **fields}
            assert client.post(f"/games/{game.pk}/{action}/", data=data).status_code == 302
    wait_for(ReviewedSeat.objects.exists, seconds=60)


def site_client(site, person):
    token = "t" * 32
    cookies = {cookie.key: cookie.value for cookie in person.client.cookies.values()}
    cookies["csrftoken"] = token
    return httpx.Client(
        base_url=site.url, cookies=cookies, headers={"X-CSRFToken": token}, trust_env=False
    )


@pytest.mark.django_db
def test_a_review_whose_process_is_lost_says_to_try_again(ada, monkeypatch):
    game = play_out(ada.start())
    paths = [f"/games/{game.pk}/review/", f"/api/v1/games/{game.pk}/review/"]

    def lost(*call):
        raise ChildFailed("The child process was killed.")

    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(services, "in_child", lost)
        for answer in map(ada.client.get, paths):
            assert (answer.status_code, "try again" in answer.text) == (503, True)
            assert int(answer["Retry-After"]) > 0
    assert [ada.client.get(path).status_code for path in paths] == [200, 200]
