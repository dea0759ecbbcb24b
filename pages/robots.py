"""Where crawlers may go: to what explains the site, and not into addresses that have no end."""

import re

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

# As robots.txt writes them: each is how an address begins, and * stands for anything.
OPEN = ("/scorepad/blank/",)
CLOSED = (
    "/accounts/",
    "/admin/",
    "/api/",
    "/book/",
    "/clubs/",
    "/events/",
    "/friends/",
    "/games/",
    "/house-rules/change/",
    "/inbox/",
    "/join/",
    "/me/",
    "/puzzles/*/",
    "/quick-match/",
    "/scorepad/*/",
    "/settings/",
    "/waiting/",
    "/your-games/",
    "/daily/calendar/",
    "/daily/2",  # A day by its date.
    "/leaderboards/seasons/2",  # A week or a month by its date.
    "/*?",  # Positions, filters and pagers.
    "/scorepad/blank/*?",  # Longer than what opens these pages, and so it wins.
    # The same again, for crawlers that know no *.
    "/house-rules/?rules=",
    "/calculator/?dice=",
    "/calculator/?rules=",
)
# These fetch only a link that someone has pasted, to show what it leads to.
PREVIEWERS = (
    "Discordbot",
    "facebookexternalhit",
    "LinkedInBot",
    "Slackbot",
    "Slackbot-LinkExpanding",
    "TelegramBot",
    "Twitterbot",
    "WhatsApp",
)


def is_closed(address: str) -> bool:
    """The longest rule that fits decides, as it does for a crawler."""
    fitting = [
        rule for rule in (*OPEN, *CLOSED) if re.match(re.escape(rule).replace(r"\*", ".*"), address)
    ]
    return max(fitting, key=len, default="") in CLOSED


@login_not_required
@require_safe
@cache_control(max_age=24 * 3600)
def robots_txt(request: HttpRequest) -> HttpResponse:
    lines = [
        *(f"User-agent: {name}" for name in PREVIEWERS),
        "Allow: /",
        "",
        "User-agent: *",
        *(f"Allow: {rule}" for rule in OPEN),
        *(f"Disallow: {rule}" for rule in CLOSED),
    ]
    if settings.MEMBERS_ONLY:
        lines = ["User-agent: *", "Disallow: /"]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain; charset=utf-8")
