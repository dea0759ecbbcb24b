import pytest

from tests.support.tables import play_out
from yatzy.rules import RULES


def review_url(game):
    return f"/api/v1/games/{game.pk}/review/"


@pytest.mark.parametrize("rules", RULES)
def test_the_figures_add_up_for_every_seat(ada, bo, rules):
    game = play_out(ada.start("bots", rules))
    seats = bo.client.get(review_url(game)).json()["seats"]
    assert [seat["total"] for seat in seats] == [seat.total for seat in game.seating]
    for seat in seats:
        parts = seat["start"] + seat["luck"] - seat["lost"] + seat["extra"]
        assert parts == pytest.approx(seat["total"], abs=1e-9)
        assert seat["turns"][-1]["expected"] == seat["total"]
    assert ada.client.get(review_url(game)).json()["seats"] == seats
