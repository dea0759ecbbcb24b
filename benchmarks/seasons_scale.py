"""Times a month's table on a site where 5,000 members have played every Daily of that month.

python -m benchmarks.seasons_scale

It fills a temporary SQLite database.
"""

import argparse
import os
import random
import time
from collections.abc import Callable
from statistics import median

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.cache import cache  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.test import Client  # noqa: E402

from accounts.models import Player, User  # noqa: E402
from daily import days  # noqa: E402
from daily.models import Attempt, Challenge  # noqa: E402
from games.models import Mode, Round  # noqa: E402
from leaderboards.seasons import Season, Span  # noqa: E402
from rounds.models import PlaysAs  # noqa: E402
from yatzy.rules import CLASSIC  # noqa: E402
from yatzy.setup import setup_for  # noqa: E402

ROUNDS = 7


def fill(month: Season, members: int) -> User:
    """The month's last day is left open, which is when its table has most to do."""
    names = (f"member{number}" for number in range(members))
    users = User.objects.bulk_create(User(username=name) for name in names)
    players = Player.objects.bulk_create(Player(user=user) for user in users)
    chance, setup = random.Random(0), setup_for(Mode.DAILY, CLASSIC)
    for day in month.dates:
        close = days.closes_at(days.today() if day == month.last else day)
        round = Round.objects.create(setup=setup, closes_at=close)
        Challenge.objects.create(date=day, rules_key=CLASSIC.key, round=round)
        ended = {"round": round, "plays_as": PlaysAs.RANKED, "ended_at": days.begins_at(day)}
        Attempt.objects.bulk_create(
            Attempt(player=player, total=chance.randrange(120, 340), **ended) for player in players
        )
    return users[0]


def milliseconds(client: Client, path: str, before: Callable[[], object] = lambda: None) -> float:
    """CPU time of this process, which on SQLite is all of it."""
    samples = []
    for _ in range(ROUNDS):
        before()
        start = time.process_time()
        assert client.get(path).status_code == 200
        samples.append(1000 * (time.process_time() - start))
    return median(samples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=5000)
    members = parser.parse_args().members
    call_command("migrate", verbosity=0)
    month = Season.current(Span.MONTH).previous.previous
    client = Client(SERVER_NAME="localhost")
    client.force_login(fill(month, members))
    path = month.get_absolute_url()
    print(f"{members:,} members, {Attempt.objects.count():,} attempts")
    print(f"The month's table           {milliseconds(client, path):7.1f} ms")
    print(f"The same with nothing cached {milliseconds(client, path, cache.clear):6.1f} ms")
    print(f"The rules page (baseline)   {milliseconds(client, '/rules/'):7.1f} ms")


if __name__ == "__main__":
    main()
