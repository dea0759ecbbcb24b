"""A crawler that does as it is told runs out of addresses, and still finds what is public."""

import re
from datetime import timedelta
from fnmatch import fnmatchcase
from html import unescape
from urllib.parse import urldefrag, urljoin
from urllib.robotparser import RobotFileParser

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import Player
from daily.services import turn_the_day
from tests.daily.support import past_day
from tests.reviews.games import finished, page_url
from tests.scorepad.support import start_pad
from tests.support import results
from tests.support.people import Person

PUBLIC = {
    *("/", "/rules/", "/rules/maxi/", "/privacy/", "/daily/", "/calculator/", "/players/Ada/"),
    *("/leaderboards/", "/scorepad/", "/scorepad/blank/maxi/", "/house-rules/"),
}
KEEP_OUT = '<meta name="robots" content="noindex, nofollow">'
MOST_ADDRESSES = 120


def by_prefix(agent):
    """Python's own reader, which knows no wildcards."""
    reader = RobotFileParser()
    reader.parse(Client().get("/robots.txt").text.splitlines())
    return lambda address: reader.can_fetch(agent, address)


def by_the_standard():
    """RFC 9309: the longest rule that matches decides."""
    group = Client().get("/robots.txt").text.partition("User-agent: *")[2]
    rules = re.findall(r"(Allow|Disallow): (\S+)", group)

    def may_fetch(address):
        matching = [
            (len(rule), verdict == "Allow")
            for verdict, rule in rules
            if fnmatchcase(address, rule.replace("?", "[?]") + "*")
        ]
        return max(matching, default=(0, True))[1]

    return may_fetch


def crawl(seeds, may_fetch):
    """Every address that was fetched, and whether it may be indexed."""
    fetched, waiting = {}, set(filter(may_fetch, seeds))
    while waiting:
        assert len(fetched) < MOST_ADDRESSES, sorted(waiting)
        address = waiting.pop()
        response = Client().get(address)
        assert response.status_code in (200, 302), address
        fetched[address] = response.status_code == 200 and KEEP_OUT not in response.text
        tags = re.findall(r"<a\s[^>]*>", response.text) if fetched[address] else []
        links = [re.search(r'href="([^"]*)"', tag)[1] for tag in tags if "nofollow" not in tag]
        for link in [*links, response.get("Location", "")]:
            target = urldefrag(urljoin(address, unescape(link))).url
            if target.startswith("/") and target not in fetched and may_fetch(target):
                waiting.add(target)
    return fetched


@pytest.fixture
def shared_links(db):
    """What people may have posted elsewhere, from a site with pages to leaf through."""
    member = Person("Ada")
    for total in range(200, 212):
        results.score(member, total)
    game, past = finished(member), turn_the_day().date - timedelta(days=40)
    past_day(past)
    results.count_all()
    return [
        game.get_absolute_url(),
        page_url(game),
        page_url(game, "try/1/"),
        start_pad(member).get_absolute_url(),
        f"/daily/{past}/",
        "/daily/calendar/",
        "/calculator/?dice=11666&rolls_left=2",
        "/players/Ada/?page=2",
        "/house-rules/?rules=maxi&house=bonus:1",
        "/scorepad/blank/maxi/?house=bonus:1",
        "/rules/maxi/?house=bonus:1",
    ]


def test_an_obedient_crawler_fetches_only_what_is_public(shared_links):
    fetched = crawl(["/", *shared_links], by_the_standard())
    assert set(fetched) >= PUBLIC
    assert all(fetched.values())
    assert set(fetched).isdisjoint(shared_links)
    assert not [address for address in fetched if re.search(r"\?|/games/|/accounts/", address)]


def test_a_crawler_that_reads_only_the_pages_runs_out_too_and_stores_nothing(shared_links):
    before = Player.objects.count(), Session.objects.count()
    fetched = crawl(["/", *shared_links], lambda address: True)
    assert all(fetched[address] for address in PUBLIC)
    assert not any(fetched[address] for address in shared_links)
    assert (Player.objects.count(), Session.objects.count()) == before


def test_a_crawler_without_wildcards_is_kept_from_games_and_positions(db):
    may_fetch = by_prefix("SomeBot")
    assert all(map(may_fetch, PUBLIC))
    closed = ("/games/x/review/", "/calculator/?rules=maxi&dice=1", "/api/v1/advice/")
    assert not any(map(may_fetch, closed))


@pytest.mark.parametrize("agent", ["Twitterbot/1.0", "facebookexternalhit/1.1", "WhatsApp/2"])
def test_an_invitation_still_gets_its_preview(ada, agent):
    invitation = ada.start("online").get_absolute_url()
    assert by_prefix(agent)(invitation)
    assert 'property="og:title"' in Client().get(invitation, headers={"User-Agent": agent}).text
