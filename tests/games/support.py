"""Online games, and the site's own part in them."""

from django.utils import timezone

from games import tasks
from tests.support.tables import stored


def run_task(game, version=None):
    version = stored(game).version if version is None else version
    tasks.act_when_due.apply((game.pk, version), throw=True)
    return stored(game)


def seconds_left(game):
    return (stored(game).due_at - timezone.now()).total_seconds()


def begun_game(host, guest, mode="online", **fields):
    """The host has not seen it begin."""
    game = host.start(mode, **fields) or guest.start(mode, **fields)
    guest.post(game, "join")
    guest.page(game)
    return stored(game)


def online_game(host, guest, mode="online", **fields):
    """Both have come. Returns the game, the player who goes first and the other."""
    game = begun_game(host, guest, mode, **fields)
    host.page(game)
    game = stored(game)
    return (game, host, guest) if game.state.turn.seat == 0 else (game, guest, host)


def take_turn(person, game):
    person.post(game, "roll")
    box = stored(game).state.position.fills()[0].box
    assert person.post(game, "score", box=box, confirm=1).status_code == 302
