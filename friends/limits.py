"""How much searching, following and blocking one player may do. docs/limits.md lists these."""

from django.utils.translation import gettext_noop

from core.limits import Rate

MAX_FOLLOWED = 200
MAX_BLOCKED = 500
MOST_FOUND = 20
MOST_RECENT_OPPONENTS = 20
SMALL_SITE = 50
"""With at most this many members, a site lists them all."""

SEARCHING = Rate(
    "search", 30, 60, gettext_noop("That’s a lot of searches. Wait a minute."), per_address=False
)
FOLLOWING = Rate(
    "follow", 100, 3600, gettext_noop("That’s a lot of follows. Try in an hour."), per_address=False
)
BLOCKING = Rate(
    "block", 100, 3600, gettext_noop("That’s a lot of blocks. Try in an hour."), per_address=False
)
