from tests.support.tables import arrange


def test_a_game_that_was_given_up_is_on_no_pace_for_the_bonus(ada):
    game = arrange(ada.start(), sheets={0: {"sixes": 24}})
    assert "6 ahead" in ada.page(game).text
    ada.post(game, "give-up")
    page = ada.page(game).text
    assert "24/63" in page
    assert "6 ahead" not in page
