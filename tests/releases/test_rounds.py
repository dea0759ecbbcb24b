"""Release 0684e4f's days become rounds. Its own rows, read from the backup, say what to expect."""

import json
from datetime import datetime
from zipfile import ZipFile

import pytest
from django.contrib.admin.models import LogEntry

from accounts.models import User
from daily.models import Challenge
from games.models import Game
from rounds.models import Attempt
from rounds.services import ASSESSING
from tests.releases import kept
from yatzy.rules import RULES
from yatzy.setup import setup_for

pytestmark = pytest.mark.postgres_too


def released(table):
    with ZipFile(kept.FOLDER / "backup.zip") as backup:
        columns, *rows = map(json.loads, backup.read(f"tables/{table}.jsonl").splitlines())
    assert rows
    return [
        {
            name: datetime.fromisoformat(value) if value and name.endswith("_at") else value
            for name, value in zip(columns, row, strict=True)
        }
        for row in rows
    ]


def test_each_opened_day_has_a_round_with_its_dice_and_its_close(upgraded):
    for old in released("daily_challenge"):
        round = Challenge.objects.get(pk=old["id"]).round
        assert (round is None) == (old["secret"] is None)
        if round:
            assert round.setup == setup_for("daily", RULES[old["rules_key"]])
            for name in ("secret", "closes_at", "perfect_total"):
                assert getattr(round, name) == old[name]
        assert Challenge.objects.get(pk=old["id"]).is_begun == old["is_begun"]


def test_games_on_a_days_dice_point_to_its_round_and_keep_their_close(upgraded):
    linked = set()
    for old in released("games_game"):
        game = Game.objects.get(pk=old["id"])
        assert game.closes_at == old["closes_at"]
        assert (game.round is not None) == (old["mode"] in ("daily", "archive"))
        if game.round:
            assert game.round.secret == old["secret"]
            linked.add(old["mode"])
    assert linked == {"daily", "archive"}


def test_attempts_keep_their_ids_and_every_column(upgraded):
    attempts = released("daily_attempt")
    assert Attempt.objects.count() == len(attempts)
    for old in attempts:
        new = Attempt.objects.get(pk=old["id"])
        assert (new.round.challenge.pk, new.plays_as) == (old["challenge_id"], old["entry"])
        same = old.keys() - {"challenge_id", "entry", "is_void"}
        assert {name: getattr(new, name) for name in same} == {name: old[name] for name in same}


def test_an_assessment_that_was_queued_is_made(upgraded):
    [game_id] = [task[1] for task in kept.SITE["queued"] if task[0] == "daily.assess"]
    assert list(ASSESSING.waiting()) == [game_id]
    upgraded.run_the_releases_tasks()
    assert Attempt.objects.get(game=game_id).turn_losses


def test_editors_keep_their_permissions_and_their_log(upgraded):
    held = User.objects.get(username="Edda").get_all_permissions()
    assert {"daily.view_attempt", "daily.void_attempt", "daily.change_challenge"} <= held
    upgraded.people["Edda"].post("/admin/daily/attempt/1/change/", act="void", reason="Too quick")
    entries = LogEntry.objects.filter(content_type__app_label="daily")
    assert {entry.content_type.model for entry in entries} == {"attempt", "challenge"}
    for entry in entries:
        assert entry.get_edited_object().pk == int(entry.object_id)
        page = upgraded.people["Edda"].client.get(entry.get_admin_url(), follow=True)
        assert page.status_code == 200
