"""Games on changed rules and from an opening, from the first throw to the review."""

import json
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from games.services import creation
from tests.browser.test_dice_check import findings
from tests.support.browsing import play_turn
from tests.support.remote import Program
from yatzy.replay import replay
from yatzy.review import perfect_score
from yatzy.rules import CLASSIC, FORCED_CLASSIC, MAXI
from yatzy.solver import use_tables_in
from yatzy.solver.builder.solve import solve
from yatzy.solver.storage import table_path, write_table

SOLVED = replace(FORCED_CLASSIC, bonus=50, bonus_threshold=1)
TOO_LARGE = replace(MAXI, bonus=50, bonus_threshold=40)
OPENING = {"fours": 20, "fives": 25, "sixes": 24, "yatzy": 50}


@pytest.fixture
def site(start_site, tmp_path):
    write_table(solve(SOLVED), table_path(tmp_path, SOLVED))
    use_tables_in(tmp_path)
    yield start_site(YATZY_TABLES_DIR=str(tmp_path))
    use_tables_in(None)


def finish(program, path):
    while (record := program.record(path))["status"] == "playing":
        if record["dice"]:
            options = replay(record).mover.sheet.options(tuple(record["dice"]))
            program.move(path, "score", box=max(options, key=options.get), confirm=1)
        else:
            program.move(path, "roll")
    return record


def verified(record, tmp_path):
    file, out = tmp_path / "record.json", StringIO()
    file.write_text(json.dumps(record))
    call_command("verify", file, stdout=out)
    return out.getvalue()


@pytest.mark.postgres_too
def test_they_survive_a_restart_replay_pass_the_checks_and_are_reviewed(
    site, open_page, ada, tmp_path
):
    def begin(rules, opening=None):
        seats = [creation.person(ada.player)]
        game = creation.create_game(rules=rules, mode="solo", seats=seats, opening=opening)
        page.goto(game.get_absolute_url())
        play_turn(page)
        return game

    page = open_page(None, person=ada)
    solved, unsolved, opened = begin(SOLVED), begin(TOO_LARGE), begin(CLASSIC, OPENING)
    page.goto("about:blank")
    site.kill()
    site.start()
    program = Program(site)
    program.http.cookies["guest"] = ada.client.cookies["guest"].value

    for game, said in [
        (solved, "House rules: bonus:50,bonus_at:1"),
        (unsolved, "House rules: bonus:50,bonus_at:40"),
        (opened, "Filled before play began: fours 20, fives 25, sixes 24, yatzy 50"),
    ]:
        path = game.get_absolute_url()
        record = finish(program, path)
        replayed = replay(record)
        assert (record["format"], replayed.setup) == (2, game.setup)
        assert said in verified(record, tmp_path)
        assert findings(page, game) == ["fair", "dice-agree", "seen-at-start", "salt-agrees"]

        review, figures = (
            program.http.get(f"{path}review/"),
            program.http.get(f"/api/v1{path}review/"),
        )
        if game is unsolved:
            assert (review.status_code, figures.status_code) == (404, 404)
            assert figures.json()["error"] in review.text
            continue
        seat = figures.json()["seats"][0]
        assert review.status_code == 200
        assert seat["start"] + seat["luck"] - seat["lost"] == pytest.approx(seat["total"])
        assert seat["total"] == replayed.mover.sheet.total
        assert seat["perfect"] == perfect_score(
            game.rules, bytes.fromhex(game.secret), replayed.mover.salt, 0, game.setup.opening
        )

    # The last check was of the game from the opening.
    expect(page.locator("#throws td").first).to_have_text(str(len(OPENING) + 1))
