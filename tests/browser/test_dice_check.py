"""The check must catch a site that cheats, whatever that site says afterwards."""

import json
import re
from dataclasses import replace

from playwright.sync_api import expect

from games.models import Game, new_secret
from tests.support.browsing import roll
from tests.support.tables import play_out
from yatzy.setup import DiceScheme


def findings(page, game):
    page.goto(f"/games/{game.pk}/check/")
    expect(page.locator(".hops-says:visible")).to_have_count(1)
    return page.locator("[data-when]:visible").evaluate_all("all => all.map(e => e.dataset.when)")


def test_a_browser_that_saw_no_commitment_says_so(open_page, ada):
    game = ada.start("bots", "maxi")
    ada.post(game, "roll", salt="x" * 64)
    ada.post(game, "score", box="chance")
    ada.post(game, "take-back")
    late = open_page(game.get_absolute_url())
    play_out(game)
    assert findings(open_page(None), game) == ["fair", "dice-agree", "never-seen"]
    assert findings(late, game) == ["fair", "dice-agree", "seen-later"]


def test_a_salt_that_never_arrived_is_no_alarm(open_page, ada):
    game = ada.start()
    page = open_page(game.get_absolute_url(), person=ada)
    page.route("**/roll/", lambda route: route.abort())
    page.click("#roll")
    expect(page.locator("#line")).to_contain_text("didn’t answer")
    page.errors.clear()
    ada.post(game, "roll", salt="elsewhere")
    assert findings(page, play_out(game)) == ["fair", "dice-agree", "seen-at-start", "salt-unused"]


def test_shared_dice_must_have_no_salt(open_page, ada):
    honest, salted = ada.start(), ada.start()
    shared = replace(honest.setup, dice=DiceScheme.SHARED)
    for game, salt in ((honest, ""), (salted, "mine")):
        ada.post(game, "roll", salt=salt)
        Game.objects.filter(pk=play_out(game).pk).update(setup=shared)
    page = open_page(None)
    assert findings(page, honest) == ["fair", "dice-agree", "never-seen"]
    assert {"unfair", "dice-differ", "salt-differs"} <= set(findings(page, salted))


def test_cheating_is_caught(open_page, ada):
    page = open_page(None, person=ada)

    def begin():
        game = ada.start()
        page.goto(game.get_absolute_url())
        return game

    swapped_secret = begin()
    Game.objects.filter(pk=swapped_secret.pk).update(secret=new_secret())
    assert findings(page, play_out(swapped_secret)) == ["unfair", "dice-agree", "secret-differs"]

    def swap_salt(route, salt):
        route.continue_(post_data=re.sub(r"salt=\w+", f"salt={salt}", route.request.post_data))

    swapped_salt = begin()
    page.route("**/roll/", lambda route: swap_salt(route, "rigged"), times=1)
    roll(page)
    assert {"unfair", "salt-differs"} <= set(findings(page, play_out(swapped_salt)))

    blamed_on_a_bot = begin()
    page.route("**/roll/", lambda route: swap_salt(route, ""), times=1)
    roll(page)
    first = blamed_on_a_bot.moves.first()
    first.entry["by"] = "bot"
    first.save()
    assert {"unfair", "salt-differs"} <= set(findings(page, play_out(blamed_on_a_bot)))

    changed_die = play_out(begin())
    first = changed_die.moves.first()
    first.entry["dice"][0] = first.entry["dice"][0] % 6 + 1
    first.save()
    assert findings(page, changed_die) == ["unfair", "dice-differ", "seen-at-start"]

    other_dice_shown = begin()
    roll(page)
    page.goto("/")
    key = f"yatzy:game:{other_dice_shown.pk}"
    memory = json.loads(page.evaluate("key => localStorage[key]", key))
    memory["throws"]["0:0:0"] = "".join(str(int(die) % 6 + 1) for die in memory["throws"]["0:0:0"])
    page.evaluate("([key, value]) => localStorage[key] = value", [key, json.dumps(memory)])
    assert {"unfair", "shown-differs"} <= set(findings(page, play_out(other_dice_shown)))
