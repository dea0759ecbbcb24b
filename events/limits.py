"""How large an event may be, and how many. docs/limits.md lists these figures."""

from datetime import timedelta

from django.utils.translation import gettext_noop

from core.limits import Rate

MAX_TITLE_LENGTH = 60
MAX_ROUNDS = 20
MAX_ENTRANTS = 500
MAX_ENTRIES = 1000
"""With those who have left or were removed, whose places come free."""
MAX_ORGANISED = 20
MAX_ENTERED = 100
"""This and `MAX_ORGANISED` count only events that have not ended."""
CODE_LENGTH = 6
FURTHEST_END = timedelta(days=366)

MAKING = Rate(
    "event",
    60,
    24 * 3600,
    gettext_noop("That’s a lot of new events for one day. Try tomorrow."),
    per_address=False,
)
# A full event begins a round in the same moment, and may be on one network.
STARTING = Rate(
    "round", 600, 60, gettext_noop("Too many new games from your network. Wait a minute.")
)
WRONG_CODES = Rate(
    "code",
    60,
    600,
    gettext_noop("Too many wrong codes from your network. Scan the QR code, or wait ten minutes."),
)
