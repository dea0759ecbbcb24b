"""Using a site in this process as an outside program would: by its routes and its tasks' names.

Both an old release and today's code run this, so it touches no model or service.
"""

import io
import json
from collections import Counter
from contextlib import contextmanager
from html import unescape
from unittest.mock import patch

from django.core.management import call_command
from django.test import Client
from django.utils.html import strip_tags

from yatzy.rules import RULES
from yatzy.sheet import Sheet
from yatzy_site.celery import app

LONGEST_BOT_PAUSE = 5


class Visitor:
    def __init__(self, cookies=()):
        self.client = Client(headers={"host": "localhost"})
        self.client.cookies.load(dict(cookies))

    @property
    def cookies(self):
        return {name: cookie.value for name, cookie in self.client.cookies.items() if cookie.value}

    def get(self, path, **options):
        return self.client.get(path, **options)

    def read(self, path):
        response = self.client.get(path, follow=True)
        assert response.status_code == 200, (path, response.status_code)
        return response.getvalue().decode()

    def post(self, path, /, **fields):
        """Returns where the form leads."""
        response = self.client.post(path, fields)
        assert response.status_code == 302, (path, fields, words_of(response.text))
        return response.url

    def record(self, game):
        response = self.client.get(f"/api/v1{game}")
        assert response.status_code == 200, (game, response.text)
        return response.json()

    def move(self, game, action, **fields):
        return self.post(f"{game}{action}/", version=self.record(game)["version"], **fields)


def words_of(page):
    return " ".join(unescape(strip_tags(page.replace("<", " <"))).split())


def manage(*arguments):
    output = io.StringIO()
    call_command(*arguments, stdout=output, stderr=output)
    return output.getvalue()


def verify(record, folder):
    (folder / "record.json").write_text(json.dumps(record))
    assert manage("verify", folder / "record.json").startswith("Verified")


def run_task(name, *arguments):
    app.loader.import_default_modules()
    app.tasks[name](*arguments)


@contextmanager
def tasks_held():
    """Yields the list in which tasks wait, as [name, *arguments], instead of in the broker."""
    queued = []
    with patch.object(
        app, "send_task", lambda name, args=(), *_, **__: queued.append([name, *args])
    ):
        yield queued


def work_through(queued):
    while queued:
        run_task(*queued.pop(0))


def play(game, people, clock, *, throws=1, until=lambda record: False):
    """Plays to the end, or `until(record)`. `people` are by seat, with None where a bot plays."""
    watcher = next(filter(None, people))
    record = watcher.record(game)
    while record["status"] == "playing" and not until(record):
        person = people[record["to_move"]]
        if person is None or _is_played_by_stand_in(record):
            clock.shift(LONGEST_BOT_PAUSE)
            run_task("games.act_when_due", record["id"], record["version"])
        else:
            action, fields = _next_move(record, throws)
            person.post(f"{game}{action}/", version=record["version"], **fields)
        before, record = record, watcher.record(game)
        assert record["version"] > before["version"], f"{game} is stuck"
    return record


def _is_played_by_stand_in(record):
    own = [move["type"] for move in record["moves"] if move["seat"] == record["to_move"]]
    seat_changes = [kind for kind in own if kind in ("forfeit", "reclaim")]
    turn_changes = [kind for kind in own if kind in ("timeout", "score")]
    return seat_changes[-1:] == ["forfeit"] or turn_changes[-1:] == ["timeout"]


def _next_move(record, throws):
    """Collects the commonest face, and takes the most points."""
    dice = tuple(record["dice"])
    if not dice:
        return "roll", {"salt": "pond"}
    [(face, count)] = Counter(dice).most_common(1)
    thrown = next(
        (index for index, move in enumerate(reversed(record["moves"])) if move["type"] != "roll"),
        len(record["moves"]),
    )
    if thrown < throws and record["rolls_left"] and count < len(dice):
        return "roll", {"keep": [index for index, die in enumerate(dice) if die == face]}
    sheet = Sheet.of(RULES[record["rules"]], record["seats"][record["to_move"]]["sheet"])
    options = sheet.options(dice)
    return "score", {"box": max(options, key=options.get), "confirm": 1}
