"""The fixed statements read and write what the ORM does, on both databases."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player, User
from core.statements import Lookup, Writer
from games.models import Game, Move, Seat
from tests.support.people import Person

pytestmark = [pytest.mark.django_db, pytest.mark.postgres_too]


def values(row):
    fields = row._meta.concrete_fields
    return [(type(value := getattr(row, field.attname)), value) for field in fields]


@pytest.fixture
def game():
    ada = Person("Åsa")
    game = ada.start("bots", players=3)
    ada.post(game, "roll")
    return Game.objects.get()


@pytest.mark.parametrize("model", [Game, Seat, Move, Player, User])
def test_a_lookup_gives_the_orms_rows(game, model):
    row = model.objects.last()
    assert values(Lookup(model, "id", lock=True).first(row.pk)) == values(row)


def test_a_lookup_keeps_the_models_order_and_may_find_nothing(game):
    seats = Lookup(Seat, "game_id")
    assert [seat.index for seat in seats.all(game.id)] == [0, 1, 2]
    assert seats.first("nothing") is None


def test_a_writer_stores_its_fields_and_no_others(game):
    game.due_at, game.awaited, game.last_entry = timezone.now() + timedelta(days=1), [1], None
    Writer(Game, "due_at", "awaited", "last_entry").update(game)
    expected = values(game)
    game.version += 1
    Writer(Game, "due_at").update(game)
    assert values(Game.objects.get(last_entry__isnull=True)) == expected
