from datetime import timedelta

import pytest

from games.models import Game
from games.services import heartbeat
from tests.releases.conftest import restored, upgraded  # noqa: F401

pytestmark = pytest.mark.postgres_too


def test_running_clocks_get_back_the_time_that_the_upgrade_took(upgraded):  # noqa: F811
    last_up = heartbeat.last_seen_up()
    running = Game.objects.filter(due_at__gt=last_up, changed_at__lte=last_up)
    left = {game.pk: game.due_at - last_up for game in running}
    upgraded.clock.shift(timedelta(hours=1))
    heartbeat.beat()
    assert left
    assert {game.pk: game.due_at - heartbeat.last_seen_up() for game in running.all()} == left
