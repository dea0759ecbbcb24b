"""The win bar is for those who watch, and says nothing that the sheets don't."""

import re

import pytest
from django.utils.html import strip_tags

from coach import win_bar
from games.models import Game
from tests.scorepad import support as pads
from tests.support.people import HTMX, Person
from tests.support.remote import Program, receive_until
from tests.support.tables import all_but, arrange, play_out, stored
from yatzy.rules import CLASSIC


def bar(response):
    found = re.search(r'<div id="win-bar".*?</ul>', response.text, re.DOTALL)
    return found and re.findall(r"<b>(.*?)</b>", found[0])


@pytest.fixture
def online(ada, bo):
    game = ada.start("online", name="Ada", pace="days")
    bo.post(game, "join", name="Bo")
    return stored(game)


@pytest.fixture
def computed(monkeypatch):
    calls, chances_at = [], win_bar.chances_at
    win_bar._chances.cache_clear()
    monkeypatch.setattr(win_bar, "chances_at", lambda *at: calls.append(at) or chances_at(*at))
    return calls


def test_it_is_worked_out_once_a_turn_and_never_for_a_move(ada, bo, online, computed):
    watchers, mover = [Person(), Person()], (ada, bo)[online.state.turn.seat]
    mover.post(online, "roll", htmx=True)
    assert computed == []
    before = bar(watchers[0].page(online))
    mover.post(online, "roll", htmx=True)
    assert [bar(watcher.page(online)) for watcher in watchers] == [before] * 2
    mover.post(online, "score", htmx=True, box="yatzy", confirm=1)
    assert len(computed) == 1
    assert bar(watchers[1].client.get(f"/games/{online.pk}/table/")) not in (None, before)
    assert len(computed) == 2


def test_no_seated_player_is_shown_it(ada, bo, online):
    url = online.get_absolute_url()
    assert bar(Person().page(online))
    for player in ada, bo:
        answers = [player.post(online, "roll", htmx=htmx) for htmx in (True, False)]
        answers += [player.client.get(url + rest) for rest in ("", "table/", "check/", "review/")]
        answers += [player.client.get(f"/api/v1{url}{rest}") for rest in ("", "review/")]
        assert not any("win-bar" in answer.text or '"win"' in answer.text for answer in answers)


def test_nor_is_one_who_has_resigned(ada, bo):
    cy, game = Person(), ada.start("online", players=3, pace="days")
    for player in bo, cy:
        player.post(game, "join")
    play_out(game, until=lambda state: state.mover.sheet.turns_played == 1)
    ada.post(game, "give-up")
    assert (bar(ada.page(game)), bar(Person().page(game))[0]) == (None, "0%")


def test_sockets_send_it_only_to_watchers(site):
    ada, bo, watcher = Program(site), Program(site), Program(site)
    game = ada.start("online", name="Ada", pace="days")
    with ada.socket(game) as adas, bo.socket(game) as bos, watcher.socket(game) as watchers:
        bo.post(f"{game}join/", name="Bo")
        (ada, bo)[Game.objects.get().state.turn.seat].move(game, "roll")
        for socket in watchers, adas, bos:
            tables = receive_until(socket, lambda table: "&#34;throw&#34;: &#34;" in table)
            assert any("win-bar" in table for table in tables) == (socket is watchers)


def test_neither_the_dice_nor_the_secret_move_it(online):
    watcher, shown = Person(), []
    for secret, dice in [("00" * 32, (6, 6, 6, 6, 6)), ("ff" * 32, (1, 2, 2, 4, 6))]:
        win_bar._chances.cache_clear()
        Game.objects.update(secret=secret)
        shown.append(bar(watcher.page(arrange(online, dice=dice))))
    assert shown[0] == shown[1] is not None


def test_only_the_certain_is_100(online):
    def against(total):
        sheets = {0: all_but(CLASSIC) | {"chance": total}, 1: all_but(CLASSIC, "yatzy")}
        return bar(Person().page(arrange(online, sheets=sheets, seat=1)))

    # A Yatzy comes in 4.6% of turns that are spent on it.
    assert (against(30), against(51)) == (["95%", "5%"], ["100%", "0%"])


def test_a_game_alone_or_over_has_none(ada, bo):
    assert bar(bo.page(ada.start())) is None
    assert bar(bo.page(play_out(ada.start("bots")))) is None


def test_a_pads_followers_see_it_while_the_keeper_likes(ada, bo):
    pad = pads.start_pad(ada, names=("Ada", "<b>Bo", "Cy"))
    url = pad.get_absolute_url()
    pads.post(ada, pad, "write", cell="0:yatzy", points=50)
    since = {"since": pads.stored(pad).version}
    assert bar(bo.client.get(url)) is None
    assert pads.post(bo, pad, "chances", on=1).status_code == 403
    assert pads.post(ada, pad, "chances", on="yes").status_code == 400

    assert pads.post(ada, pad, "chances", on=1).status_code == 302
    first, *others = bar(bo.client.get(url, since, headers=HTMX))
    assert len(others) == 2
    assert int(first[:-1]) > 50
    assert bar(ada.client.get(url)) is None
    assert "Stop showing" in strip_tags(ada.client.get(url).text)

    pads.post(ada, pad, "names", leave=0)
    assert bar(bo.client.get(url))[0] == "0%"
    assert bar(bo.client.get(pads.post(ada, pad, "again").url))
    pads.post(ada, pad, "chances", on=0)
    assert bar(bo.client.get(url)) is None
