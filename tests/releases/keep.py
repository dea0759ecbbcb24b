"""Keeps the release in the working directory. README.md says how to run it."""

import gzip
import json
import os
import sys
import tempfile
from pathlib import Path

import django
import time_machine
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

DAYS = ("2026-12-22", "2026-12-23", "2026-12-24")


def set_up_django(data_folder):
    for variable in [name for name in os.environ if name.startswith("YATZY_")]:
        del os.environ[variable]
    os.environ.update(
        DJANGO_SETTINGS_MODULE="yatzy_site.settings",
        DATABASE_URL="",
        REDIS_URL="",
        YATZY_DATA_DIR=data_folder,
        YATZY_EMAIL_URL="memorymail://",
    )
    plain_files = "django.contrib.staticfiles.storage.StaticFilesStorage"
    settings.STORAGES["staticfiles"] = {"BACKEND": plain_files}
    django.setup()
    call_command("migrate", verbosity=0)


def keep_surface(folder):
    from tests.releases import surface

    sections = (
        f"{json.dumps(title)}: {{\n"
        + ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in section.items())
        + "\n}"
        for title, section in surface.describe().items()
    )
    (folder / "surface.json").write_text("{\n" + ",\n".join(sections) + "\n}\n")


def keep_site(folder):
    from tests.releases.story import TUESDAY, Story
    from tests.releases.telling import PASSWORD
    from tests.releases.visiting import run_task, tasks_held

    with time_machine.travel(TUESDAY, tick=False) as clock, tasks_held() as queued:
        story = Story(clock, queued)
        story.tell()
        call_command("backup", folder / "backup.zip")
        site = {
            "backed_up_at": timezone.now().isoformat(),
            "password": PASSWORD,
            "cookies": {name: person.cookies for name, person in story.people.items()},
            "games": story.games,
            "pads": story.pads,
            "links": story.links,
            # Of a bot's steps only the latest is still waiting.
            "queued": list({(task[0], task[1]): task for task in queued}.values()),
        }
        for task in site["queued"]:
            run_task(*task)
        answers = answers_of(story)
    (folder / "site.json").write_text(json.dumps(site, ensure_ascii=False, indent=1) + "\n")
    (folder / "answers.json.gz").write_bytes(gzip.compress(json.dumps(answers).encode(), mtime=0))


def answers_of(story):
    """What each person is told, by path. "anyone" has no cookies."""
    from tests.releases.visiting import Visitor
    from yatzy.rules import RULES

    people = story.people | {"anyone": Visitor()}
    members = [name for name, person in people.items() if "sessionid" in person.cookies]
    paths = {name: [] for name in people}
    for game in story.games.values():
        reader = next((name for name in game["seats"] if name in people), "anyone")
        paths[reader] += [f"/api/v1{game['path']}", f"/api/v1{game['path']}review/"]
    for pad in story.pads.values():
        paths[pad["keeper"]].append(pad["path"])
    for name in members:
        paths[name] += ["/accounts/download/everything.json", "/accounts/download/games.csv"]
    paths["Edda"] += [f"/admin/daily/challenge/{day}/results.csv" for day in DAYS]
    paths["anyone"] += [f"/daily/{day}/" for day in DAYS]
    paths["anyone"] += ["/leaderboards/ratings/", *(f"/leaderboards/{key}/all/" for key in RULES)]
    paths["anyone"] += ["/leaderboards/classic/week/", "/players/Åsa/", "/players/Bo/"]

    answers = {name: {} for name in people}
    for name, person in people.items():
        for path in paths[name]:
            response = person.get(path)
            answers[name][path] = [response.status_code, response.getvalue().decode()]
    return answers


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data:
        set_up_django(data)
        if not (target / "backup.zip").exists():
            keep_site(target)
        keep_surface(target)
