import json
import os
import subprocess
import sys

from tests.support.site import ROOT

FIRST_THROWS = """
import json, time_machine
from django.core.management import call_command
from daily.services import turn_the_day
from yatzy.dice import Throw, dice_from

call_command("migrate", verbosity=0)
with time_machine.travel("2027-03-01 12:00Z", tick=False):
    challenge = turn_the_day()
dice = dice_from(bytes.fromhex(challenge.round.secret))
print(json.dumps([str(challenge.date), [dice(Throw("", 0, turn, 0), 5) for turn in range(13)]]))
"""


def test_two_sites_get_different_dice_on_one_date(tmp_path):
    """Even with the same secret key, and at the same instant."""

    def new_site(name):
        shared = ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")
        variables = {key: value for key, value in os.environ.items() if key not in shared}
        variables |= {"YATZY_DATA_DIR": str(tmp_path / name), "YATZY_SECRET_KEY": "k" * 50}
        command = [sys.executable, "manage.py", "shell", "--no-imports", "-c", FIRST_THROWS]
        done = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, check=True)
        return json.loads(done.stdout)

    (date, dice), (other_date, other_dice) = new_site("one"), new_site("other")
    assert date == other_date == "2027-03-01"
    assert dice != other_dice
