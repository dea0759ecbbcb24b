"""A stored game keeps the setup that it was made with."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from core.refusals import Refusal
from games.models import Game, Mode
from games.services import creation, play, rematch
from tests.daily.support import new_round
from tests.support.tables import play_out, stored
from yatzy.errors import BadSetup
from yatzy.rules import CLASSIC, MAXI
from yatzy.setup import PRESETS, Allowed, setup_for

pytestmark = [pytest.mark.django_db, pytest.mark.postgres_too]
GENEROUS = replace(CLASSIC, bonus=50)


def start(person, *bots, **choices):
    choices = {"rules": CLASSIC, "mode": Mode.SOLO} | choices
    return creation.create_game(seats=[creation.person(person.player), *bots], **choices)


def test_every_mode_has_a_preset_and_a_name():
    assert set(PRESETS) == set(Mode.values)


def test_changed_rules_and_an_opening_are_reloaded_and_played_again(ada):
    game = stored(start(ada, rules=GENEROUS, opening={"sixes": 30, "fives": 25, "fours": 8}))
    assert game.state.seats[0].sheet.total == 63 + 50
    again = stored(rematch.ask(game=play_out(game), player=ada.player))
    assert again.setup == game.setup
    assert again.state.seats[0].sheet.total == 63 + 50


def test_a_change_to_a_preset_leaves_stored_games_alone(ada, monkeypatch):
    game = start(ada)
    monkeypatch.setitem(PRESETS, "solo", PRESETS["solo"]._replace(allowed=set()))
    assert stored(game).setup.allows(Allowed.TAKE_BACK)
    assert not stored(start(ada)).setup.allows(Allowed.TAKE_BACK)


def test_saving_a_change_never_writes_the_setup(ada):
    with play.locked(start(ada).pk) as game:
        game.setup = setup_for(Mode.SOLO, GENEROUS)
        play.save_change(game)
    assert stored(game).rules.bonus == 35


def test_rules_that_would_not_be_read_back_are_not_stored(ada):
    with pytest.raises(BadSetup):
        start(ada, rules=replace(CLASSIC, boxes=CLASSIC.boxes[::-1]))
    assert not Game.objects.exists()


def test_rules_too_large_to_solve_seat_any_bot_but_a_hard_one(ada):
    rules = replace(MAXI, bonus=51)
    with pytest.raises(Refusal, match="too large"):
        start(ada, *creation.bots(1, "hard"), rules=rules, mode=Mode.BOTS)
    game = start(ada, *creation.bots(1, "medium"), rules=rules, mode=Mode.BOTS)
    assert list(Game.objects.all()) == [game]


def test_an_open_rounds_secret_is_shown_by_no_game(ada):
    round = new_round(timezone.now() + timedelta(hours=1))
    assert play_out(start(ada, mode=Mode.ARCHIVE, round=round)).shown_secret is None
