"""A change of account meets play that is half done. Neither may be a deadlock's victim."""

from functools import partial

import pytest

from accounts import services
from accounts.models import Player, User
from daily.models import Attempt
from games.models import Game
from games.services import play, rematch
from leaderboards.services import counting
from leaderboards.services.standings import sole_writer
from scorepad import services as pads
from scorepad.models import ScorePad
from tests.daily.support import begin
from tests.scorepad.support import start_pad
from tests.support.people import Person
from tests.support.races import interleave
from tests.support.results import finish, seat_at_table
from tests.support.tables import play_out, stored

pytestmark = [pytest.mark.postgres_only, pytest.mark.usefixtures("transactional_db")]


def sign_up(guest):
    services.create_member_player(user=User.objects.create_user("Heir"), guest=guest)


def merge(guest):
    services.merge(guest=guest, member=services.player_of(User.objects.create_user("Heir")))


def rename(guest):
    services.rename(player=guest, name="Heir")


def delete(guest):
    services.delete_player(guest)


every_change = pytest.mark.parametrize("change", [sign_up, merge, rename, delete])


def names_of(players):
    return [player.name if player else None for player in players]


@every_change
@pytest.mark.parametrize("last_to_ask", ["the guest", "the opponent"])
def test_during_a_rematch(change, last_to_ask):
    guest, opponent = Person(), Person("Bo")
    game = finish(seat_at_table(guest, opponent), 200, 100)
    first, last = (opponent, guest) if last_to_ask == "the guest" else (guest, opponent)
    first.post(game, "again")
    player, asking = guest.player, last.player
    interleave(
        play.locked(game.pk),
        lambda: change(player),
        lambda locked: rematch.ask(game=locked, player=asking),
    )
    holders = names_of(seat.player for seat in stored(game).rematch.seating)
    assert holders == [None if change is delete else "Heir", "Bo"]


@every_change
def test_during_play_again_alone(change):
    guest = Person()
    game, player = finish(seat_at_table(guest), 200), guest.player
    interleave(
        play.locked(game.pk),
        lambda: change(player),
        lambda locked: rematch.ask(game=locked, player=player),
    )
    holders = names_of(game.seating[0].player for game in Game.objects.all())
    assert holders == ([] if change is delete else ["Heir", "Heir"])


@every_change
def test_during_the_last_move_of_a_daily(change):
    guest = Person()
    game, player = begin(guest), guest.player
    interleave(play.locked(game.pk), lambda: change(player), play_out)
    attempt = Attempt.objects.get()
    assert attempt.is_finished
    assert names_of([attempt.player]) == [None if change is delete else "Heir"]


@every_change
def test_during_a_score_pads_rematch(change):
    guest = Person()
    pad, player = start_pad(guest), guest.player
    again = partial(pads.play_again, address="127.0.0.1")
    interleave(pads.locked(pad.pk), lambda: change(player), again)
    keepers = names_of(pad.keeper for pad in ScorePad.objects.all())
    assert keepers == ([] if change is delete else ["Heir", "Heir"])


@every_change
def test_during_a_rebuild_of_the_statistics(change):
    guest = Person()
    game, player = finish(seat_at_table(guest), 200), guest.player
    interleave(sole_writer(), lambda: change(player), lambda _: counting.replace_rows([game.pk]))
    with_result = Player.objects.filter(results__total=200)
    assert names_of(with_result) == ([] if change is delete else ["Heir"])
