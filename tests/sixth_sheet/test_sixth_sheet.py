"""One entry and one solved table are all that a new sheet needs."""

import os
import re
import subprocess
import sys

import pytest
from django.utils import timezone

from tests.daily.support import editor_named
from tests.sixth_sheet.pond import BROOK, POND
from tests.support.remote import Program
from tests.support.services import wait_for
from tests.support.site import ROOT
from yatzy.solver.builder.solve import solve
from yatzy.solver.storage import table_path, write_table

SHEET_PILLS = re.compile(r'<nav class="pills(?:(?!</nav>).)*Forced Classic.*?</nav>', re.DOTALL)


def follow_advice_to_the_end(player, game, rules):
    while (record := player.record(game))["status"] == "playing":
        if record["to_move"] != 0:
            wait_for(lambda: player.record(game)["to_move"] != 1)
        elif not record["dice"]:
            player.move(game, "roll")
        else:
            sheet = ",".join(
                f"{box}:{points}" for box, points in record["seats"][0]["sheet"].items()
            )
            dice = "".join(map(str, record["dice"]))
            position = {"rules": rules.key, "dice": dice, "rolls_left": 0, "sheet": sheet}
            best = player.http.get("/api/v1/advice/", params=position).json()["moves"][0]
            player.move(game, "score", box=best["box"], confirm=1)
    return record


@pytest.mark.parametrize("rules", [POND, BROOK], ids=["free", "forced"])
def test_the_whole_site_takes_a_new_sheet(start_site, tmp_path, rules):
    for sheet in (POND, BROOK):
        write_table(solve(sheet), table_path(tmp_path, sheet))
    site = start_site(
        PYTHONPATH=os.pathsep.join([str(ROOT / "tests/sixth_sheet/startup"), str(ROOT)]),
        YATZY_TABLES_DIR=str(tmp_path),
        YATZY_BOT_STEP_SECONDS="0.01",
    )
    no_migration = [sys.executable, "manage.py", "makemigrations", "--check", "--dry-run"]
    subprocess.run(no_migration, cwd=ROOT, env=site.environment, check=True)

    ada = Program(site)
    ada.http.cookies["sessionid"] = editor_named("Ada").client.session.session_key

    def page(path):
        return ada.http.get(path).raise_for_status().text

    game = ada.start("bots", rules=rules.key, level="hard")
    record = follow_advice_to_the_end(ada, game, rules)
    assert [list(seat["sheet"]) for seat in record["seats"]] == [list(rules.box_index)] * 2
    wait_for(lambda: game in page(f"/leaderboards/{rules.key}/all/"))

    # The profile's chart of the boxes waits for three games.
    for _ in range(2):
        follow_advice_to_the_end(ada, ada.start("solo", rules=rules.key), rules)
    wait_for(lambda: "Leap" in page("/players/Ada/"))

    pad = ada.post("/scorepad/", rules=rules.key, name_1="Ada").headers["Location"]
    ada.post(f"/admin/daily/challenge/{timezone.localdate()}/", sheet=rules.key)
    daily = ada.post("/daily/start/").headers["Location"]
    for path in ("/", "/rules/", "/leaderboards/", "/daily/", "/scorepad/", "/calculator/"):
        assert rules.name in page(path), path
    for path in (
        *(
            game,
            f"{game}review/",
            daily,
            pad,
            f"/rules/{rules.key}/",
            f"/scorepad/blank/{rules.key}/",
        ),
        f"/calculator/?rules={rules.key}&dice=12366",
    ):
        assert "Leap" in page(path), path

    # A forced sheet is offered among the forced ones, whatever its key.
    for path in ("/", "/scorepad/"):
        radio = re.search(f'<input type="radio" name="rules" value="{rules.key}"[^>]*>', page(path))
        assert ("data-forced" in radio[0]) == rules.forced, path
    for path in ("/rules/", "/leaderboards/classic/all/", "/scorepad/blank/maxi/", "/calculator/"):
        pills = SHEET_PILLS.search(page(path))
        assert (pills[0].index(rules.name) > pills[0].index("Forced Classic")) == rules.forced, path
    assert ("they go in order" in page(f"/rules/{rules.key}/")) == rules.forced
