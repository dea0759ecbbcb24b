"""What a player can pile up in games, and what is already stored beyond that."""

import pytest
from django.utils import timezone

from games import limits
from games.models import Game, Mode, Ticket
from games.services import creation, play
from tests.support.races import at_once
from tests.support.tables import play_out, stored
from yatzy.moves import Score, TakeBack
from yatzy.rules import CLASSIC

SOLO = {"mode": "solo", "rules": "classic"}


def leave_unfinished(person, count, mode=Mode.SOLO, seats=1):
    player = person.player
    for _ in range(count):
        seating = [creation.person(player) for _ in range(seats)]
        game = creation.create_game(rules=CLASSIC, mode=mode, seats=seating)
    return game


def test_a_day_has_room_for_a_hundred_unfinished_games(ada, bo):
    ended = play_out(ada.start())
    ada.start("online")
    leave_unfinished(ada, limits.MAX_UNFINISHED_IN_A_DAY - 1, Mode.LOCAL, seats=2)
    last = ada.start("bots")
    assert ada.start("quick") is None
    for refused in (
        ada.client.post("/games/new/", SOLO),
        ada.post(ended, "again"),
        ada.client.post("/quick-match/hops/"),
    ):
        assert (refused.status_code, "100 games unfinished" in refused.text) == (429, True)
    assert (Game.objects.count(), Ticket.objects.count()) == (102, 1)
    assert bo.start()
    assert last.get_absolute_url() in ada.client.get("/").text
    ada.post(last, "give-up")
    assert ada.start()
    assert ada.start("online")
    assert ada.client.post("/daily/start/").status_code == 302


@pytest.mark.django_db(transaction=True)
def test_two_starts_at_once_do_not_share_the_last_place(ada, bo, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNFINISHED_IN_A_DAY", 2)
    ada.start()
    bo.client.cookies = ada.client.cookies
    answers = at_once(*(lambda tab=tab: tab.client.post("/games/new/", SOLO) for tab in (ada, bo)))
    assert sorted(answer.status_code for answer in answers) == [302, 429]


def test_old_unfinished_games_are_counted_kept_and_in_nobodys_way(ada, time_machine):
    oldest = leave_unfinished(ada, 1)
    leave_unfinished(ada, 149)
    time_machine.move_to(timezone.now(), tick=False)
    time_machine.shift(24 * 3600 + 1)
    assert ada.start()
    home = ada.client.get("/").text
    assert (home.count('class="game-row"'), "91 older games are kept" in home) == (60, True)
    assert ada.post(oldest, "roll").status_code == 302
    assert oldest.get_absolute_url() in ada.client.get("/").text


def take_back_often(game, times):
    """As the release allowed, with no limit."""
    with play.locked(game.pk) as game:
        for _ in range(times):
            play.apply_move(game, Score(0, "chance"))
            play.apply_move(game, TakeBack(0))


def test_take_backs_run_out_and_a_game_with_more_is_still_played_to_its_end(ada):
    game = ada.start()
    ada.post(game, "roll")
    take_back_often(game, limits.MAX_TAKE_BACKS - 1)
    ada.post(game, "score", box="chance")
    assert ada.post(game, "take-back").status_code == 302
    ada.post(game, "score", box="ones", confirm=1)
    refused = ada.post(game, "take-back")
    assert (refused.status_code, "all its 200 take-backs" in refused.text) == (400, True)
    assert "ones" in stored(game).state.mover.sheet.filled
    ada.post(game, "roll")
    take_back_often(game, 3)
    assert play_out(game).state.is_finished
    assert ada.client.get(f"/games/{game.pk}/review/").status_code == 200


def test_teach_me_cannot_be_switched_without_end(ada, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    game = ada.start()
    answers = [ada.post(game, "teach", on=(tap + 1) % 2, confirm=1) for tap in range(61)]
    assert [answer.status_code for answer in answers] == [302] * 60 + [429]
    assert stored(game).version == 60
    assert ada.post(game, "roll").status_code == 302
