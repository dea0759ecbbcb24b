"""Champion at the site's tables."""

import json

import pytest
from django.core.management import call_command

from tests.games.support import take_turn
from tests.support.tables import all_but, arrange, play_out, stored
from yatzy.rules import CLASSIC
from yatzy.solver.builder.solve import solve
from yatzy.solver.storage import table_path, write_table

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("wait")]


@pytest.mark.parametrize(("level", "move"), [("hard", "roll"), ("champion", "score")])
def test_only_champion_looks_at_the_other_sheet(ada, let_bots_play, level, move):
    sheets = {0: all_but(CLASSIC) | {"chance": 15}, 1: all_but(CLASSIC, "chance")}
    game = ada.start("bots", level=level)
    take_turn(ada, game)
    before = len(stored(game).entries)
    arrange(game, sheets=sheets, dice=(3, 3, 3, 3, 4))
    assert let_bots_play(game).entries[before]["type"] == move


@pytest.mark.parametrize(("level", "version"), [("hard", 1), ("champion", 2)])
def test_its_record_has_the_newer_format_and_verifies(ada, tmp_path, capsys, level, version):
    record = ada.record(play_out(ada.start("bots", level=level)))
    assert (record["format"], record["seats"][1]["bot"]) == (version, level)
    (path := tmp_path / "game.json").write_text(json.dumps(record))
    call_command("verify", path)
    assert capsys.readouterr().out


def test_a_lobby_is_filled_with_it(ada):
    game = ada.start("online", players=3)
    assert 'value="champion"' in ada.page(game).text
    ada.post(game, "start", level="champion")
    assert [seat["bot"] for seat in ada.record(game)["seats"]] == [None, "champion", "champion"]
    assert "Champion bot" in ada.page(game).text


def test_the_start_form_is_plain_about_its_edge(ada):
    assert "about two games in a hundred" in ada.client.get("/").text


def test_it_plays_on_medium_until_the_rules_are_solved(ada, let_bots_play, settings):
    game = ada.start("bots", level="champion", house="order:forced,bonus:20")
    assert "Champion bots play on Medium" in ada.page(game).text

    def levels_in_a_round():
        before = len(stored(game).entries)
        play_out(game, until=lambda state: state.bot_to_move)
        return {entry.get("level") for entry in let_bots_play(game).entries[before:]}

    assert "medium" in levels_in_a_round()
    settings.SOLVED_DIR.mkdir(exist_ok=True)
    write_table(solve(game.rules, library="numpy"), table_path(settings.SOLVED_DIR, game.rules))
    assert levels_in_a_round() == {None}


def test_rules_that_are_too_large_have_none(ada):
    rules = {"rules": "maxi", "house": "bonus:51"}
    answer = ada.client.post(
        "/games/new/", {"mode": "bots", "players": 2, "level": "champion"} | rules
    )
    assert (answer.status_code, "too large" in answer.text) == (400, True)
    assert 'value="champion"' not in ada.page(ada.start("online", **rules)).text
