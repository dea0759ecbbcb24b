import re
from html import unescape

import pytest

from games.models import Game
from pages.navigation import OTHER_PAGES, OWN_PAGES, SECTIONS
from tests.friends.support import challenge
from tests.support.people import Person

pytestmark = pytest.mark.django_db


def play_form(person):
    page = person.client.get("/").text
    form = re.search(r'<form id="play".*?</form>', page, re.S)[0]
    fields = {}
    for name, value in re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', form):
        fields.setdefault(name, []).append(unescape(value))
    return fields, unescape(re.search(r'id="ready-game">(.*?)<', page)[1])


@pytest.mark.parametrize(
    ("mode", "line", "is_open"),
    [("online", "Invite by link", True), ("daily", "Against Hops", False)],
)
def test_a_link_may_choose_who_plays(mode, line, is_open):
    page = Person().client.get("/", {"mode": mode}).text
    assert f'id="ready-game">{line}' in page
    assert ('<details id="choices" open>' in page) == is_open


def test_a_newcomer_plays_easy_hops_in_one_tap():
    guest = Person()
    fields, line = play_form(guest)
    guest.client.post("/games/new/", fields)
    assert line == "Against Hops · Easy · Classic"
    assert [seat.bot for seat in Game.objects.get().seating] == ["", "easy"]


@pytest.mark.parametrize(
    ("choices", "line"),
    [
        ({"mode": "solo", "rules": "maxi"}, "Alone · Maxi"),
        ({"mode": "bots", "players": 4, "level": "medium"}, "Against 3 bots · Medium · Classic"),
        (
            {"mode": "local", "players": 2, "name_1": "Å & <b>", "name_2": "Bo"},
            "On this device · Å & <b>, Bo · Classic",
        ),
        ({"mode": "local", "players": 3, "name_1": "Al"}, "On this device · 3 players · Classic"),
        (
            {"mode": "online", "players": 3, "pace": "days"},
            "Invite by link · 3 players · 3 days a turn · Classic",
        ),
        ({"mode": "solo", "house": "bonus:25"}, "Alone · Classic with house rules"),
    ],
)
def test_play_starts_last_time_s_game_again(ada, choices, line):
    ada.client.post("/games/new/", {"rules": "classic"} | choices)
    fields, said = play_form(ada)
    ada.client.post("/games/new/", fields)
    first, second = (
        (game.setup, game.pace, [(seat.display_name, seat.bot) for seat in game.seating])
        for game in Game.objects.all()
    )
    assert (said, second) == (line, first)


@pytest.mark.parametrize(
    ("also", "sheets"), [([], "Classic"), (["maxi"], "Classic, Maxi"), (["any"], "Any sheet")]
)
def test_play_queues_for_last_time_s_sheets(ada, also, sheets):
    ada.client.post("/games/new/", {"mode": "quick", "rules": "classic", "also": also})
    fields, line = play_form(ada)
    assert (line, fields.get("also", []), fields["stay"]) == (
        f"Quick match · {sheets}",
        also,
        ["1"],
    )


def test_play_works_after_a_quick_match_and_a_challenge_with_house_rules():
    ada, _bo = Person("Ada"), Person("Bo")
    ada.client.post("/games/new/", {"mode": "quick", "rules": "classic"})
    sent = {"mode": "online", "rules": "classic,bonus:25", "opponent": "Bo"}
    assert ada.client.post("/games/new/", sent).status_code == 302
    fields, line = play_form(ada)
    assert ada.client.post("/games/new/", fields).status_code == 302
    assert line == "Against Hops · Easy · Classic with house rules"
    assert ada.client.get("/?mode=quick").context["ready"].line == "Quick match · Classic"


def test_a_link_to_rules_opens_the_choices(client):
    assert '<details id="choices">' in client.get("/").text
    assert '<details id="choices" open>' in client.get("/?rules=maxi").text


def test_each_sheet_has_a_line_of_its_own(client):
    assert dict(
        re.findall(r'id="about-([\w-]+)" class="sheet-line">(.*?)<', client.get("/").text)
    ) == {
        "classic": "5 dice, 13 boxes. Every further Yatzy earns a bonus.",
        "scandinavian": "5 dice, 15 boxes. Pairs score too.",
        "maxi": "6 dice, 20 boxes. Throws that you don’t use are saved.",
        "forced-classic": "5 dice, 13 boxes. They are filled in order, from the top.",
        "forced-scandinavian": "5 dice, 15 boxes. They are filled in order, from the top.",
    }


def test_a_challenge_waits_on_the_home_page_until_it_is_answered():
    ada, bo = Person("Ada"), Person("Bo")
    assert ada.player
    game = challenge(bo, "Ada", pace="days")
    assert all("Bo challenges you" in ada.client.get(path).text for path in ("/", "/your-games/"))
    ada.post(game, "join")
    page = ada.client.get("/your-games/").text
    assert "Bo challenges you" not in page
    assert page.count(f'href="{game.get_absolute_url()}"') == 1


def test_every_page_of_the_navigation_opens_and_is_linked_from_home(ada):
    home = ada.client.get("/").text
    for link in (*(section.front for section in SECTIONS), *OTHER_PAGES, *OWN_PAGES):
        assert f'href="{link.url}"' in home
        assert ada.client.get(link.url, follow=True).status_code == 200


@pytest.mark.parametrize(
    ("path", "tab", "sister"),
    [
        ("/", ["/"], []),
        ("/calculator/", ["/puzzles/"], ["/calculator/"]),
        ("/rules/maxi/", ["/puzzles/"], ["/rules/"]),
        ("/scorepad/blank/maxi/", ["/scorepad/"], []),
        ("/privacy/", [], []),
    ],
)
def test_the_navigation_marks_where_you_are(client, path, tab, sister):
    header = client.get(path).text.partition("</header>")[0]
    assert re.findall(r'href="([^"]*)"[^>]*aria-current="true"', header) == tab
    assert re.findall(r'href="([^"]*)"[^>]*aria-current="page"', header) == sister
