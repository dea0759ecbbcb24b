"""How large a club may be, and how many. docs/limits.md lists these figures."""

from django.utils.translation import gettext_noop

from core.limits import Rate

MAX_MEMBERS = 200
MAX_REMOVED = 200
"""Beyond it, the one who was removed first is no longer kept out."""
MAX_JOINED = 20
MAX_RUNNING_EVENTS = 10
MAX_SERIES = 5
MAX_UNPLAYED_REPEATS = 10

MAKING = Rate(
    "club",
    20,
    24 * 3600,
    gettext_noop("That’s a lot of new clubs for one day. Try tomorrow."),
    per_address=False,
)
