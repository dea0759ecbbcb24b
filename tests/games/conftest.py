import pytest
from django.utils import timezone

from core import liveness
from tests.games.support import run_task, seconds_left
from tests.support.tables import stored


@pytest.fixture
def wait(time_machine):
    """Lets time pass while the site is up."""
    time_machine.move_to(timezone.now(), tick=False)

    def wait(seconds):
        time_machine.shift(seconds)
        liveness.note(liveness.Process.WEB)

    return wait


@pytest.fixture
def let_bots_play(wait):
    def play(game):
        while (game := stored(game)).state.bot_to_move:
            wait(seconds_left(game))
            run_task(game)
        return game

    return play


@pytest.fixture
def time_out(wait, let_bots_play):
    def time_out(game):
        wait(seconds_left(game))
        return let_bots_play(run_task(game))

    return time_out
