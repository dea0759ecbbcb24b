"""What play costs the database. A figure may rise only on purpose."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from daily import days
from daily.models import Challenge
from games.models import Game
from games.tasks import act_when_due
from tests.daily.support import begin, past_day
from tests.releases.visiting import tasks_held
from tests.support.people import HTMX, Person
from tests.support.tables import all_but, arrange, stored

STEPS = ("roll", "score", "take-back", "idle poll", "poll", "last move")
# For each step: with htmx, and then plain, where the page that follows is part of a move.
# A member's session and account cost two in each request. Online, a take-back is refused.
# A round is read by itself, which costs less than having the ORM write a join.
# The end of a Daily asks three times about clubs: to enter it, and to link to their tables.
BUDGETS = {
    ("solo", "guest"): ((5, 5, 5, 2, 3, 15), (8, 8, 8, 2, 3, 18)),
    ("solo", "member"): ((7, 7, 7, 4, 5, 18), (12, 12, 12, 4, 5, 23)),
    ("bots", "guest"): ((5, 5, 5, 2, 3, 16), (8, 8, 8, 2, 3, 19)),
    ("bots", "member"): ((7, 7, 7, 4, 5, 19), (12, 12, 12, 4, 5, 24)),
    ("local", "guest"): ((5, 5, 5, 2, 3, 10), (8, 8, 8, 2, 3, 13)),
    ("local", "member"): ((7, 7, 7, 4, 5, 12), (12, 12, 12, 4, 5, 17)),
    ("online", "guest"): ((5, 5, 3, 3, 3, 16), (8, 8, 3, 3, 3, 19)),
    ("online", "member"): ((7, 7, 5, 5, 5, 19), (12, 12, 5, 5, 5, 24)),
    ("quick", "guest"): ((5, 5, 3, 3, 3, 17), (8, 8, 3, 3, 3, 20)),
    ("quick", "member"): ((7, 7, 5, 5, 5, 24), (12, 12, 5, 5, 5, 29)),
    ("daily", "guest"): ((7, 7, 7, 4, 5, 20), (11, 11, 11, 4, 5, 24)),
    ("daily", "member"): ((9, 9, 9, 6, 7, 22), (15, 15, 15, 6, 7, 28)),
    ("archive", "guest"): ((5, 5, 5, 3, 4, 16), (9, 9, 9, 3, 4, 19)),
    ("archive", "member"): ((7, 7, 7, 5, 6, 18), (13, 13, 13, 5, 6, 23)),
}
BOTS_STEP = 7
# Every whole page has it, and it comes on top of these.
INBOX_COUNT = 1
# So does the question whether this is a first game, which a page asks in the first two turns.
FIRST_GAME = 1


@pytest.fixture
def count(db, django_capture_on_commit_callbacks, monkeypatch):
    """Counts the queries of a call, and those after its commit, but for its sockets' tables."""
    monkeypatch.setattr("games.live.readers", lambda game_id: {})

    def count(call, *arguments, **options):
        with (
            tasks_held(),
            CaptureQueriesContext(connection) as queries,
            django_capture_on_commit_callbacks(execute=True),
        ):
            result = call(*arguments, **options)
        return result, sum("SAVEPOINT" not in query["sql"] for query in queries)

    return count


def table_for(mode, is_member):
    """A game in play, and the person who is to move."""
    ada, bo = (Person(name if is_member else None) for name in ("Ada", "Bo"))
    if mode == "daily":
        Challenge.objects.create(date=days.today(), rules_key="classic")
        return begin(ada), ada
    if mode == "archive":
        day = days.today() - timedelta(days=2)
        past_day(day)
        return begin(ada, f"/daily/{day}/play/"), ada
    game = ada.start(mode)
    if mode == "quick":
        game = bo.start(mode) or Game.objects.get()
    elif mode == "online":
        bo.post(game, "join")
    for person in (ada, bo):
        person.page(game)
    return arrange(game, seat=0), ada


@pytest.mark.parametrize(("mode", "who"), BUDGETS)
@pytest.mark.parametrize("how", ["htmx", "plain"])
def test_moves_and_polls(count, mode, who, how):
    game, person = table_for(mode, who == "member")
    url, headers = game.get_absolute_url(), HTMX if how == "htmx" else {}
    used = []

    def ask(send, path, status, **fields):
        answer, queries = count(send, url + path, fields, follow=True, headers=headers)
        assert answer.status_code == status
        on_top = INBOX_COUNT + FIRST_GAME * (not stored(game).is_over)
        used.append(queries - on_top * ("<title>" in answer.text))

    def move(action, status=200, **fields):
        ask(person.client.post, f"{action}/", status, version=stored(game).version, **fields)

    move("roll")
    move("score", box="chance")
    move("take-back", 400 if game.setup.is_online else 200)
    ask(person.client.get, "table/", 204, version=stored(game).version)
    ask(person.client.get, "table/", 200, version=0)
    sheets = {seat: all_but(game.rules) for seat in range(game.seat_count)}
    arrange(game, sheets=sheets | {0: all_but(game.rules, "chance")}, seat=0, dice=(1, 2, 3, 4, 6))
    move("score", box="chance")
    assert stored(game).status == "finished"
    spent = zip(STEPS, used, BUDGETS[mode, who][how == "plain"], strict=True)
    assert [(step, queries, most) for step, queries, most in spent if queries > most] == []


def test_a_bots_step(count):
    game, _ = table_for("bots", is_member=False)
    arrange(game, seat=1)
    counts = []
    while (game := stored(game)).state.turn.seat == 1:
        Game.objects.update(due_at=timezone.now())
        counts.append(count(act_when_due, game.id, game.version)[1])
        assert stored(game).version == game.version + 1
    assert 0 < max(counts) <= BOTS_STEP
