"""What the table shows."""

import re

import pytest

from games.models import Seat
from games.presenters.table import render_table, table_context
from games.services.creation import create_game
from tests.support.tables import all_but, arrange, play_out, stored
from yatzy.house import with_house
from yatzy.rules import CLASSIC

FOURS = (4, 4, 4, 4, 4)


def shown(game, seats=(0,)):
    return table_context(stored(game), seats, "http://site")


def buttons(table):
    rows = [row for half in table["halves"] for row in half if row.key != "bonus"]
    return {row.key: cell.text for row in rows for cell in row.cells if cell.button}


def test_open_boxes_preview_the_throw_for_the_mover_alone(ada):
    filled = all_but(CLASSIC, "twos", "full_house", "yatzy")
    game = arrange(ada.start(), dice=(2, 2, 6, 6, 6), sheets={0: filled})
    assert buttons(shown(game)) == {"twos": "4", "full_house": "25", "yatzy": "0"}
    assert buttons(shown(game, seats=())) == {}


def test_forced_marks_the_one_box_to_fill(ada):
    table = shown(arrange(ada.start(rules="forced-classic"), dice=FOURS, sheets={0: {"ones": 2}}))
    assert [row.key for row in table["halves"][0] if "is-next" in row.classes] == ["twos"]
    assert "This turn is for Twos" in table["line"]


@pytest.mark.parametrize(
    ("filled", "words"),
    [
        ({"yatzy": 50}, "It must go in Fours while that box is open. 100 extra too."),
        ({"yatzy": 0, "fours": 4}, "so any bottom box pays in full."),
        (all_but(CLASSIC, "ones"), "it must go in a top box, for 0."),
    ],
)
def test_a_joker_says_why_only_some_boxes_are_open(ada, filled, words):
    assert shown(arrange(ada.start(), dice=FOURS, sheets={0: filled}))["line"].endswith(words)


def test_maxi_shows_saved_throws_apart_from_the_turns_own(ada):
    game = ada.start(rules="maxi")
    ada.post(game, "roll")
    ada.post(game, "score", box="chance")
    seen = []
    for _ in range(5):
        tray = shown(game)["tray"]
        seen.append((sum(tray.dots), tray.saved[:2]))
        ada.post(game, "roll")
    assert seen == [(3, "+2"), (2, "+2"), (1, "+2"), (0, "+2"), (0, "+1")]


@pytest.mark.parametrize(
    ("filled", "text", "pace"),
    [
        ({"sixes": 24}, "24/63", "6 ahead"),
        ({"twos": 2}, "2/63", "4 behind"),
        ({"sixes": 0, "fives": 0}, "0/63", "missed"),
        ({"sixes": 30, "fives": 25, "fours": 8}, "+35", "63/63"),
    ],
)
def test_progress_toward_the_bonus(ada, filled, text, pace):
    [cell] = shown(arrange(ada.start(), sheets={0: filled}))["halves"][0][6].cells
    assert (cell.text, cell.pace) == (text, pace)


def test_passing_the_device_names_who_is_next(ada):
    game = ada.start("local", name_1="Åsa", name_2="Jörg")
    ada.post(game, "roll")
    ada.post(game, "score", box="chance")
    table = shown(game, seats=(0, 1))
    assert table["tray"].banner == "Jörg, your turn"
    assert [player.is_shown for player in table["players"]] == [False, True]


def test_a_tie_shares_first_place(ada):
    last_turn = all_but(CLASSIC, "chance")
    sheets = {0: last_turn | {"chance": 20}, 1: last_turn | {"chance": 5}, 2: last_turn}
    game = arrange(ada.start("local", players=3), seat=2, dice=FOURS, sheets=sheets)
    ada.post(game, "score", box="chance")
    table = shown(game, seats=(0, 1, 2))
    assert table["line"] == "A tie at 20 points!"
    assert [(p.place, p.index) for p in table["ending"].standings] == [
        ("1", "0"),
        ("1", "2"),
        ("3", "1"),
    ]


def test_the_secret_is_nowhere_until_the_game_ends(ada):
    game = ada.start("bots")
    game = play_out(game, until=lambda state: state.seats[0].sheet.is_full)
    table = f"/games/{game.pk}/"
    paths = ["/", table, table + "table/", table + "check/", "/api/v1" + table]
    texts = [ada.client.get(path).text for path in paths]
    texts += [ada.post(game, "roll").text, render_table(game, (0,), "")]
    assert game.commitment in texts[1]
    assert not any(game.secret in text for text in texts)
    play_out(game)
    assert game.secret in ada.client.get(table + "check/").text


def test_a_poll_answers_only_with_news(ada):
    game = ada.start()
    assert ada.client.get(f"/games/{game.pk}/table/?version=0").status_code == 204
    ada.post(game, "roll")
    assert 'data-version="1"' in ada.client.get(f"/games/{game.pk}/table/?version=0").text


def test_a_table_is_never_cached_and_runs_no_inline_code(ada):
    headers = ada.page(ada.start()).headers
    assert "no-store" in headers["Cache-Control"]
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]


def made(person, rules, mode="solo", **fields):
    return create_game(rules=rules, mode=mode, seats=[Seat(player=person.player)], **fields)


def test_a_game_from_an_opening_shows_its_boxes_and_begins_like_any_other(ada):
    game = made(ada, CLASSIC, opening={"ones": 3, "sixes": 24})
    table = shown(game)
    assert table["line"] == "Roll the dice to begin!"
    assert [row.cells[0].text for row in table["halves"][0]] == ["3", "", "", "", "", "24", "27/63"]
    ada.post(game, "roll")
    ada.post(game, "score", box="chance")
    assert "Your turn." in shown(game)["script_data"]


def test_changed_rules_show_their_own_boxes_points_and_bonus(ada):
    rules = with_house(CLASSIC, "bonus:25,bonus_at:10,chance:off,full_house:40")
    game = arrange(made(ada, rules), dice=(2, 2, 6, 6, 6), sheets={0: {"fours": 12}})
    table = shown(game)
    assert buttons(table)["full_house"] == "40"
    assert "chance" not in buttons(table)
    assert table["halves"][0][-1].cells[0][:3] == ("seat-0 is-won", "+25", "12/10")
    assert 'aria-label="Score 40 in Full house"' in ada.page(game).text


def test_a_joker_that_pays_nothing_extra_promises_nothing(ada):
    game = made(ada, with_house(CLASSIC, "extra_yatzy:0"))
    game = arrange(game, dice=FOURS, sheets={0: {"yatzy": 50}})
    assert shown(game)["line"].endswith("while that box is open.")
    ada.post(game, "score", box="fours")
    assert shown(game)["line"] == "You scored 20 in Fours."


def test_each_form_of_a_page_has_a_token_and_its_own_once_but_a_push_has_neither(ada):
    game = arrange(ada.start(), dice=FOURS)
    page = ada.page(game).text
    for name in ("roll", "score"):
        form = page.partition(f'<form id="{name}-form"')[2].partition("</form>")[0]
        assert 'name="csrfmiddlewaretoken"' in form
        assert 'name="once"' in form
    onces = re.findall(r'name="once" value="(\w+)"', page)
    assert len(set(onces)) == len(onces)
    assert not re.search('name="(once|csrfmiddlewaretoken)"', render_table(game, (0,), ""))


def test_a_sheet_without_a_bonus_shows_only_its_top_sum(ada):
    game = made(ada, with_house(CLASSIC, "bonus:0"))
    table = shown(arrange(game, sheets={0: {"fours": 16, "fives": 20, "sixes": 30}}))
    row = table["halves"][0][-1]
    assert (row.name, *row.cells[0][1:3]) == ("Top sum", "66", "")


@pytest.mark.parametrize(
    ("house", "sheet", "line"),
    [
        (
            "joker:free",
            {"yatzy": 0},
            "as a straight or Full house only after Fours.",
        ),
        ("joker:free", {"yatzy": 0, "fours": 8}, "Any box may take it, and the bottom ones pay"),
        ("joker:scored", {"yatzy": 0}, "or tap a box to score."),
        ("joker:scored", {"yatzy": 50}, "It must go in Fours"),
        ("order:top_first", {"ones": 2}, "The top boxes come first."),
        ("order:forced,saved_throws:on", {}, "for Ones. Keep dice, or score now and save"),
    ],
)
def test_the_hint_follows_the_house_rules(ada, house, sheet, line):
    game = arrange(made(ada, with_house(CLASSIC, house)), dice=FOURS, sheets={0: sheet})
    assert line in shown(game)["line"]
