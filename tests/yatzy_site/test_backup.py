"""Backup, restore, upgrading, and moving a site to PostgreSQL, by the documented commands."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.conf import settings
from PIL import Image

from tests.accounts.members import PASSWORD
from tests.pages.own_site import FORM, saved
from tests.support.remote import Program
from tests.support.services import start_postgres
from tests.support.site import ROOT
from yatzy.replay import replay
from yatzy_site.backup import writing

RELEASED_BACKUPS = sorted((Path(__file__).parent / "backups").glob("*.zip"))


def manage(variables, *arguments, succeeds=True):
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "yatzy_site.settings", **variables}
    command = [sys.executable, "manage.py", *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, env=environment, text=True, capture_output=True)
    assert (done.returncode == 0, "Traceback" in done.stderr) == (succeeds, False), done.stderr
    return done.stdout + done.stderr


def empty_site(folder, database_url=""):
    return {"YATZY_DATA_DIR": str(folder), "DATABASE_URL": database_url, "REDIS_URL": ""}


def contents(backup):
    with ZipFile(backup) as archive:
        tables = [name for name in archive.namelist() if name.startswith("tables/")]
        rows = {name: list(map(json.loads, archive.read(name).splitlines())) for name in tables}
    # Databases differ in how they sort text.
    return {name: sorted(table, key=lambda row: str(row[0])) for name, table in rows.items()}


def logo_of(visitor):
    return visitor.http.get("/favicon.ico", follow_redirects=True).raise_for_status().content


def upload_logo(site, variables):
    """One that is larger than any other request may be."""
    account = ("createsuperuser", "--no-input", "--username", "edda", "--email", "e@example.org")
    manage(variables | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}, *account)
    edda = Program(site)
    edda.post("/accounts/login/", login="edda", password=PASSWORD)
    plain, file = logo_of(edda), saved(Image.effect_noise((400, 400), 80))
    assert len(file) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    token = {"csrfmiddlewaretoken": edda.http.cookies["csrftoken"]}
    assert edda.http.post(FORM, data=token, files={"new_logo": file}).status_code == 302
    assert logo_of(edda) != plain
    return logo_of(edda)


@pytest.mark.postgres_too
def test_a_running_site_is_backed_up_and_goes_on_elsewhere(start_site, tmp_path):
    """From SQLite to SQLite, or with TEST_ON=postgres from SQLite to PostgreSQL."""
    old = empty_site(tmp_path / "old")
    new = empty_site(tmp_path / "new", start_postgres() if os.environ.get("TEST_ON") else "")
    ada = Program(start_site(**old))
    game = ada.start("local", name_1="Åsa")
    ada.move(game, "roll", salt="abc")
    record = ada.record(game)
    pad = ada.post("/scorepad/", rules="classic", name_1="Mormor").headers["Location"]
    ada.post(f"{pad}write/", version=0, cell="0:ones", points=3)
    ada.post(f"{pad}names/", version=1, leave=0)
    ada.post(f"/book/nights/{pad.split('/')[-2]}/caption/", title="Jul", date="2020-12-24")
    push_key = re.search(r'data-key="[\w-]{87}"', ada.http.get("/inbox/").text)[0]
    (tmp_path / "old/uploads/clips").mkdir(parents=True)
    (tmp_path / "old/uploads/clips/one.webm").write_bytes(b"clip")

    logo = upload_logo(ada.site, old)

    backup = tmp_path / "backup.zip"
    manage(old, "backup", backup)
    ada.site.kill()
    assert backup.stat().st_mode & 0o077 == 0
    assert "exists already" in manage(old, "backup", backup, succeeds=False)
    assert "database is in use" in manage(old, "restore", backup, succeeds=False)
    manage(new, "restore", backup)
    manage(new, "backup", tmp_path / "again.zip")

    assert contents(tmp_path / "again.zip") == contents(backup)
    for name in ("secret_key", "uploads/clips/one.webm"):
        assert (tmp_path / "new" / name).read_bytes() == (tmp_path / "old" / name).read_bytes()
    ada.http.base_url = start_site(**new).url
    assert ada.record(game) == record
    assert "2020-12-24,Jul,pad,classic,,Mormor" in ada.http.get("/book/nights.csv").text
    assert push_key in ada.http.get("/inbox/").text
    assert logo_of(ada) == logo
    ada.move(game, "score", box="chance")
    assert ada.record(ada.start("bots"))["status"] == "playing"


@pytest.mark.postgres_too
@pytest.mark.parametrize("backup", RELEASED_BACKUPS, ids=lambda path: path.stem)
def test_the_data_of_each_release_upgrades_whole(start_site, tmp_path, backup):
    variables = empty_site(tmp_path, start_postgres() if os.environ.get("TEST_ON") else "")
    manage(variables, "restore", backup)
    visitor = Program(start_site(**variables))
    with ZipFile(backup) as archive:
        rows = {}
        for table in ("games_game", "games_seat", "accounts_user"):
            columns, *lines = map(json.loads, archive.read(f"tables/{table}.jsonl").splitlines())
            rows[table] = [dict(zip(columns, line, strict=True)) for line in lines]

    finished = [game["id"] for game in rows["games_game"] if game["status"] == "finished"]
    assert finished
    for game_id in finished:
        totals = [seat["total"] for seat in rows["games_seat"] if seat["game_id"] == game_id]
        replayed = replay(visitor.record(f"/games/{game_id}/"))
        assert [seat.sheet.total for seat in replayed.seats] == totals
    pages = [f"/games/{game['id']}/" for game in rows["games_game"]]
    pages += [f"/games/{game_id}/review/" for game_id in finished]
    pages += [f"/players/{user['username']}/" for user in rows["accounts_user"]]
    assert {visitor.http.get(page).status_code for page in pages} == {200}


def test_a_damaged_or_newer_backup_is_refused_before_anything_is_written(tmp_path):
    cut, newer = tmp_path / "cut.zip", tmp_path / "newer.zip"
    shutil.copy(RELEASED_BACKUPS[0], cut)
    os.truncate(cut, cut.stat().st_size // 2)
    with ZipFile(newer, "w") as archive:
        archive.writestr("manifest.json", '{"format": 1, "migrations": [["games", "9999_new"]]}')
    variables = empty_site(tmp_path / "data")
    assert "is damaged" in manage(variables, "restore", cut, succeeds=False)
    assert "newer release" in manage(variables, "restore", newer, succeeds=False)
    assert "There is no site" in manage(variables, "backup", tmp_path / "b.zip", succeeds=False)


@pytest.fixture
def fat_drive(transactional_db, tmp_path, monkeypatch):
    def link(*_, **__):
        raise PermissionError("Operation not permitted")

    monkeypatch.setattr(os, "link", link)
    return tmp_path


def test_a_backup_needs_no_hard_links(fat_drive):
    writing.write_backup(fat_drive / "backup.zip")
    assert list(fat_drive.iterdir()) == [fat_drive / "backup.zip"]
    assert "tables/games_game.jsonl" in contents(fat_drive / "backup.zip")


def test_a_file_that_takes_the_name_meanwhile_is_spared(fat_drive, monkeypatch):
    target = fat_drive / "backup.zip"
    monkeypatch.setattr(writing, "_write_files", lambda archive: target.write_text("Another"))
    with pytest.raises(FileExistsError):
        writing.write_backup(target)
    assert (list(fat_drive.iterdir()), target.read_text()) == ([target], "Another")
