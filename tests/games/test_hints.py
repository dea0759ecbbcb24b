from games.presenters.table import table_context
from tests.support.tables import arrange

DICE = (1, 2, 3, 4, 6)


def hint(game, seats=(0,)):
    found = table_context(game, seats, "")["hint"]
    return found and found.text


def has_hints(person, game):
    return "table/hints" in person.page(game).text


def test_only_a_players_first_game_shows_hints(ada, bo):
    ada.start()
    first = ada.start()
    assert has_hints(ada, first), "A table at which nothing happened is not a game."
    ada.post(first, "roll")
    assert has_hints(ada, first)
    assert not has_hints(bo, first)
    assert not has_hints(ada, ada.start())


def test_the_hints_follow_the_rules(ada):
    forced = arrange(ada.start("solo", "forced-classic"), dice=DICE, throws=2)
    assert "in order" in hint(forced)
    second_turn = {"sheets": {0: {"ones": 2}}, "dice": DICE}
    assert hint(arrange(forced, **second_turn)) == "Get 42 in Ones to Sixes for a bonus of 35."
    no_bonus = arrange(ada.start(house="bonus:0"), **second_turn)
    assert hint(no_bonus) == "The game ends when every box is filled."


def test_a_hint_hides_no_joker_and_is_for_one_seat(ada):
    assert hint(arrange(ada.start(), sheets={0: {"yatzy": 50}}, dice=(4,) * 5)) is None
    local = arrange(ada.start("local"), dice=DICE)
    assert "keep" in hint(local, (0, 1))
    assert hint(local, ()) is None
    assert hint(arrange(local, seat=1), (0, 1)) is None
