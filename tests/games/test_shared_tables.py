"""What one request, push or language may take over from another's render."""

import pytest

from games.consumers import shared_table
from tests.support.tables import stored

SITE = "http://testserver"


@pytest.mark.django_db(transaction=True)
def test_a_push_reuses_the_answer_and_reads_nothing(ada, django_assert_num_queries):
    game = ada.start()
    answer = ada.post(game, "roll", htmx=True).text
    table = shared_table(game.id)
    with django_assert_num_queries(0):
        pushed = table.game_since(1)
        assert table.render(pushed, (0,), SITE) == answer
        assert "You are watching" in table.render(pushed, (), SITE)


@pytest.mark.django_db(transaction=True)
def test_a_change_from_another_process_is_read(ada):
    game = ada.start()
    ada.post(game, "roll", htmx=True)
    table = shared_table(game.id)
    elsewhere = stored(game)
    elsewhere.version = 2
    elsewhere.save()
    assert 'data-version="2"' in table.render(elsewhere, (0,), SITE)
    assert 'data-version="2"' in table.render(table.game_since(2), (0,), SITE)


@pytest.mark.django_db(transaction=True)
def test_a_change_that_is_rolled_back_is_never_pushed(ada, monkeypatch):
    game = ada.start()
    monkeypatch.setattr("games.services.schedule.queue_if_near", lambda game: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        ada.post(game, "roll", htmx=True)
    assert shared_table(game.id).game_since(1).version == 0
