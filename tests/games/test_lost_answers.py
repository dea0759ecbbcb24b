import re

from tests.games.support import online_game
from tests.support.people import HTMX
from tests.support.tables import play_out, stored


def test_a_rematch_can_be_asked_for_anew_after_a_request_whose_answer_was_lost(ada, bo):
    game = play_out(online_game(ada, bo)[0])

    def ask():
        """The page keeps an address's mark until it has had an answer."""
        [form] = re.findall(r'action="[^"]+/again/".*?</form>', ada.page(game).text, re.DOTALL)
        fields = dict(re.findall(r'name="(version)" value="(\d+)"', form)) | {"once": "unanswered"}
        ada.client.post(f"/games/{game.pk}/again/", fields, headers=HTMX)
        return stored(game).seating[0].wants_rematch

    assert ask()
    ada.post(game, "again/withdraw")
    assert ask()
