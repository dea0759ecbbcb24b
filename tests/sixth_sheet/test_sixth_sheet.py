"""One entry and one solved table are all that a new sheet needs."""

import subprocess
import sys

from django.utils import timezone

from tests.daily.support import editor_named
from tests.sixth_sheet.pond import POND
from tests.support.remote import Program
from tests.support.services import wait_for
from tests.support.site import ROOT
from yatzy.solver.builder.solve import solve
from yatzy.solver.storage import table_path, write_table


def follow_advice_to_the_end(player, game):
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
            position = {"rules": POND.key, "dice": dice, "rolls_left": 0, "sheet": sheet}
            best = player.http.get("/api/v1/advice/", params=position).json()["moves"][0]
            player.move(game, "score", box=best["box"], confirm=1)
    return record


def test_the_whole_site_takes_a_new_sheet(start_site, tmp_path):
    write_table(solve(POND), table_path(tmp_path, POND))
    site = start_site(
        DJANGO_SETTINGS_MODULE="tests.sixth_sheet.settings",
        YATZY_TABLES_DIR=str(tmp_path),
        YATZY_BOT_STEP_SECONDS="0.01",
    )
    no_migration = [sys.executable, "manage.py", "makemigrations", "--check", "--dry-run"]
    subprocess.run(no_migration, cwd=ROOT, env=site.environment, check=True)

    ada = Program(site)
    ada.http.cookies["sessionid"] = editor_named("Ada").client.session.session_key

    def page(path):
        return ada.http.get(path).raise_for_status().text

    game = ada.start("bots", rules=POND.key, level="hard")
    record = follow_advice_to_the_end(ada, game)
    assert [list(seat["sheet"]) for seat in record["seats"]] == [list(POND.box_index)] * 2
    wait_for(lambda: game in page("/leaderboards/pond/all/"))

    pad = ada.post("/scorepad/", rules=POND.key, name_1="Ada").headers["Location"]
    ada.post(f"/admin/daily/challenge/{timezone.localdate()}/", sheet=POND.key)
    daily = ada.post("/daily/start/").headers["Location"]
    for path in ("/", "/rules/", "/leaderboards/", "/daily/", "/scorepad/", "/calculator/"):
        assert POND.name in page(path), path
    for path in (
        *(game, f"{game}review/", daily, pad, "/rules/pond/", "/scorepad/blank/pond/"),
        *("/players/Ada/", "/calculator/?rules=pond&dice=12366"),
    ):
        assert "Leap" in page(path), path
