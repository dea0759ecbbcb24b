"""Every page is accessible in both themes, and none scrolls sideways."""

from urllib.parse import urlsplit

from django.urls import Resolver404, URLResolver, get_resolver, resolve

from tests.support.browsing import cookies_of, violations
from tests.support.tour import arrange_tour

# Tall, because axe takes whatever is half scrolled under a sticky button for too small a target.
NARROWEST_PHONE = {"width": 320, "height": 1400}
DESKTOP = {"width": 1280, "height": 800}
# A browser zooms by laying the page out in a window that much smaller.
DESKTOP_AT_200_PERCENT = {"width": 640, "height": 400}
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"

GAME, PAD = "games/<game:game_id>/", "scorepad/<game:pad_id>/"
EVENT = "events/<event:event_id>/"
CLUB = "clubs/<club:club_id>/"
# Routes that answer with no page of their own: forms that are posted, files, parts and redirects.
NOT_PAGES = {
    *(f"{GAME}{post}/" for post in ("roll", "score", "take-back", "reclaim", "again", "teach")),
    *(f"{GAME}{post}/" for post in ("join", "start", "react", "give-up", "go-on")),
    *(f"{GAME}{post}/" for post in ("call-off", "away", "again/withdraw")),
    *(f"{GAME}extra-roll/{post}/" for post in ("start", "claim")),
    *(f"{GAME}{part}" for part in ("table/", "review/frame/", "qr.svg")),
    *(f"{PAD}{post}/" for post in ("draft", "write", "erase", "undo", "move", "again", "delete")),
    f"{PAD}qr.svg",
    f"{PAD}chances/",
    *(f"book/nights/<game:handle>/{post}/" for post in ("caption", "delete")),
    *(f"book/people/<game:handle>/{post}/" for post in ("rename", "merge", "split")),
    *(f"book/{rest}" for rest in ("share/", "stop-sharing/", "nights.csv")),
    "book/shared/<game:token>/nights.csv",
    *(f"quick-match/{post}/" for post in ("away", "cancel", "hops", "leave", "bar")),
    *("waiting/", "waiting/join/", f"{GAME}look-again/"),
    *(
        f"{EVENT}{post}/"
        for post in ("join", "leave", "play", "title", "joining", "extend", "close")
    ),
    *(f"{EVENT}{part}" for part in ("standings/", "standings.csv", "qr.svg")),
    *(f"{EVENT}{rest}/" for rest in ("cue", "start", "finish")),
    *(
        f"{EVENT}entrants/<entrant:entrant_id>/{post}/"
        for post in ("rename", "remove", "let-back", "void", "restore")
    ),
    *(f"inbox/{rest}/" for rest in ("count", "list", "notifications/on", "notifications/off")),
    *("your-games/", f"{GAME}again/decline/"),
    *(f"{CLUB}{rest}" for rest in ("leave/", "link/", "rules/", "close/", "qr.svg")),
    *(
        f"{CLUB}members/<row:number>/{post}/"
        for post in ("helper", "hand-on", "remove", "let-back")
    ),
    f"{CLUB}repeats/<row:number>/stop/",
    "games/new/",
    *(f"{GAME}{post}/" for post in ("decline", "withdraw")),
    *(f"friends/{post}/" for post in ("follow", "unfollow", "unblock", "settings")),
    "logo/<slug:digest>/<slug:size>.png",
    *(f"house-rules/{post}/" for post in ("keep", "forget")),
    "daily/start/",
    "daily/<day:day>/play/",
    *(f"puzzles/{onwards}/" for onwards in ("next", "mine")),
    "language/",
    "accounts/visibility/",
    "accounts/password/set/",  # Leads on to password/change/, since every member has a password.
    "accounts/download/everything.json",
    "accounts/download/games.csv",
    "favicon.ico",
    "robots.txt",
    "manifest.webmanifest",
    "service-worker.<slug:language>.js",
    "admin/daily/challenge/<day:day>/results.csv",
    "admin/daily/challenge/<int:pk>/change/",
    "admin/rewards/feature/",
    "admin/accounts/invitation/<int:pk>/qr.svg",
    *(
        f"admin/leaderboards/{kind}/{page}"
        for kind in ("void", "bar")
        for page in ("", "<int:number>/", "<int:number>/<slug:page>/")
    ),
}


def our_routes(patterns=None, prefix=""):
    """Leaves out the API, and the views that Django's admin makes by itself."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from our_routes(pattern.url_patterns, route)
        elif not route.startswith("api/") and not pattern.lookup_str.startswith("django."):
            yield route


def route_of(url):
    try:
        return resolve(urlsplit(url).path).route
    except Resolver404:
        return None


def faults_of(page):
    """Each theme is seen in one of the two layouts, which halves the time that axe takes."""
    for size, scheme in (
        (NARROWEST_PHONE, "light"),
        (DESKTOP_AT_200_PERCENT, None),
        (DESKTOP, "dark"),
    ):
        page.set_viewport_size(size)
        if overflow := page.evaluate(OVERFLOW):
            yield f"at {size['width']} px: scrolls {overflow} px sideways"
        if scheme:
            page.emulate_media(color_scheme=scheme)
            yield from (f"at {size['width']} px, {scheme}: {found}" for found in violations(page))


def test_every_page(open_page, site):
    page = open_page(None)
    faults, visited = [], set()
    for stop in arrange_tour():
        # The last page must stop asking before the cookies change. A blank one would cost the
        # browser its process, with all that it has compiled of axe.
        page.goto("/offline/en/")
        page.context.clear_cookies()
        page.context.add_cookies(cookies_of(stop.person, site))
        assert page.goto(stop.path).status == stop.status, stop.path
        if stop.status != 200:
            page.errors.clear()
        visited.add(route_of(page.url))
        faults += [f"{stop.path} {fault}" for fault in faults_of(page)]
    faults += [
        f"{route} is neither on the tour nor in NOT_PAGES"
        for route in set(our_routes()) - visited - NOT_PAGES
    ]
    assert not faults, "\n".join(faults)
